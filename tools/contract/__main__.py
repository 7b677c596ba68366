"""Writes web/static/api.d.ts from the types of the dashboard's routes: `python -m tools.contract`."""

from tools.contract.declarations import PATH, declarations

if __name__ == "__main__":
    PATH.write_text(declarations(), "utf-8", newline="\n")
    print(f"Wrote {PATH}")

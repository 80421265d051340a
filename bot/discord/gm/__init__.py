"""What game masters can do: `/gm`, `/reload-prototypes` and their buttons."""

"""What a game master may edit: catalogs, persona, art style and sprites."""

from pathlib import Path

FOLDER = Path(__file__).parent

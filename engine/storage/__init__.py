"""Tables, migrations, transactions, backups and retention."""

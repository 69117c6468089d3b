"""Everyone who has used the bot so far goes on getting DMs. It imports nothing that may change."""

import hmac
import sqlite3

# Being challenged, reported or entered by an organiser is no use of it.
_USERS = """
    SELECT user_id FROM seats WHERE presence != 'invited'
    UNION SELECT user_id FROM squares
    UNION SELECT user_id FROM discards
    UNION SELECT user_id FROM event_organisers
    UNION SELECT user_id FROM play_preferences
    UNION SELECT user_id FROM practice
    UNION SELECT user_id FROM drills
    UNION SELECT user_id FROM lessons
    UNION SELECT user_id FROM usual_games"""


def upgrade(connection: sqlite3.Connection) -> None:
    (key,) = connection.execute("SELECT value FROM meta WHERE key = 'id_key'").fetchone()
    users = connection.execute(f"SELECT user_id FROM ({_USERS}) WHERE user_id > 0").fetchall()
    hashes = ((hmac.digest(key.encode(), f"dm:{user_id}".encode(), "sha256").hex(),) for (user_id,) in users)
    connection.executemany("INSERT INTO dm_permissions VALUES (?)", hashes)

"""The game that each person last chose on the home screen."""

from db.database import Database, Transaction


async def of_user(db: Database, user_id: int) -> str | None:
    row = await db.fetch_one("SELECT choice FROM usual_games WHERE user_id = ?", (user_id,))
    return row["choice"] if row else None


async def save(tx: Transaction, user_id: int, choice: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO usual_games VALUES (?, ?)", (user_id, choice))


async def forget_user(tx: Transaction, user_id: int) -> None:
    await tx.execute("DELETE FROM usual_games WHERE user_id = ?", (user_id,))
    await tx.execute(
        """UPDATE usual_games SET choice = json_remove(choice, '$.opponent', '$.partner')
           WHERE ? IN (json_extract(choice, '$.opponent'), json_extract(choice, '$.partner'))""",
        (user_id,),
    )

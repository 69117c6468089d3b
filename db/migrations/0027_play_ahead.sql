-- What a player has chosen to play before their turn, as JSON. It holds hidden cards, and lasts one hand.
ALTER TABLE seats ADD COLUMN ahead TEXT;

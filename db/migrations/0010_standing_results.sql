-- An event keeps why it was stopped, in place of a sentence.
UPDATE events SET detail = json_set(json_remove(detail, '$.note'), '$.stopped', CASE json_extract(detail, '$.note')
    WHEN '' THEN NULL
    WHEN 'The organiser called it off.' THEN 'called-off'
    WHEN 'It was never started.' THEN 'never-started'
    WHEN 'Too few people joined.' THEN 'too-few'
    WHEN 'Nobody finished a game.' THEN 'nothing-played'
    WHEN 'Too many of its games were stopped.' THEN 'too-many-stopped'
    WHEN 'Its channel is gone.' THEN 'channel-gone'
    WHEN 'The bot was removed from the server.' THEN 'bot-removed'
    WHEN 'The bot went back to a backup, so it closed early.' THEN 'restored'
    ELSE 'ended-early'
END);

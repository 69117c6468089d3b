"""Discord's refusals."""

_KNOWN = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    10070: (404, "Unknown Guild Scheduled Event"),
    20026: (403, "Your bot has been flagged by our anti-spam system for abusive behavior."),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40003: (400, "You are opening direct messages too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "Maximum number of follow-up messages reached"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
    0: (400, "400: Bad Request"),
}
# A correct bot never earns these, whatever happens around it.
MISTAKES = {40005, 40094, 50006, 50035}


class Refusal(Exception):
    def __init__(self, code: int, detail: str = "", retry_after: float = 0) -> None:
        self.code = code
        self.retry_after = retry_after
        self.status, text = _KNOWN[code]
        super().__init__(f"{text}: {detail}" if detail else text)

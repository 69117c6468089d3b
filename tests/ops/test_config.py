import codecs
import re
from pathlib import Path

import pytest

from bot.runtime.config import NAMES, Settings, load_settings
from bot.runtime.errors import Failure

ROOT = Path(__file__).parents[2]
TOKEN = "s3cret.abc-DEF_1.xyz"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nCRIBBAGE_PAUSE=2.5\n"


@pytest.fixture
def load(tmp_path):
    def load(content, **environment):
        (tmp_path / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(environment, tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.rstrip(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
        f"# Zoë's club\n{PLAIN}".encode("cp1252"),
        PLAIN.replace("=", " = ").replace("\n", " \t\n  "),
        PLAIN.replace("=", "=\xa0").replace("\n", "\u200b\n"),
        PLAIN.replace("2.5", "2,5 # slower"),
        PLAIN.replace("DISCORD_TOKEN", "export discord_token"),
        *(
            PLAIN.replace(TOKEN, form.format(TOKEN))
            for form in ('"{}"', "' {} '", "“{}”", "Bot {}", '"bot  {}"')
        ),
        f"DISCORD_TOKEN=\n{PLAIN}{PLAIN}OTHER_PROGRAM=1\nDISCORD_TOKEN_LIVE=spare\n\x1a",
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(load, content):
    settings = load(content)
    assert (settings.token, settings.pause) == (TOKEN, 2.5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"\n\n{TOKEN}\n", "line 3 is not NAME=value"),
        (f"DISCORD_TOKEN: {TOKEN}", "line 1 is not NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}\n', "unclosed quote"),
        (f"DISCORD_TOKEN=<{TOKEN}>", "Copy it again"),
        (f"DISCORD_TOKEN={TOKEN} more", "Copy it again"),
        (f"DISCORD_BOT_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        (f"DISCORD_TOKEN_FILE={TOKEN}", "Cannot read the file that DISCORD_TOKEN_FILE names"),
        (f"{PLAIN}DISCORD_TOKEN_FILE=secret", "both set in .env"),
        ("CRIBBAGE_DATABASE=club.db", "does not exist"),
        (f"{PLAIN}DISCORD_TOKEN=another", "line 3 sets DISCORD_TOKEN a second time"),
        (r'CRIBBAGE_DB="C:\bots\new.db"', "single quotes"),
        ("CRIBBAGE_DB=café.db".encode("cp1252"), "UTF-8"),
        (PLAIN.encode("utf-16-le"), "plain text"),
        ("{\\rtf1 " + PLAIN, "plain text"),
        pytest.param("#" * 70_000, "over 64 kB", id="huge"),
        ("CRIBBAGE_DB=.", "must name a file"),
        ("CRIBBAGE_DB=~nobody-here/club.db", "unknown user"),
        ("DISCORD_API_BASE=http://127.0.0.1:1", "or neither"),
        ("DISCORD_GATEWAY_URL=http://127.0.0.1:1", "ws://"),
        ("DISCORD_API_BASE=http://127.0.0.1:port", "http://"),
        *((f"CRIBBAGE_PAUSE={value}", "from 0 to 30") for value in ("-1", "nan", "inf", "31", "1s", TOKEN)),
        ("CRIBBAGE_SHARDS=0", "CRIBBAGE_SHARDS in .env must be a whole number"),
        ("CRIBBAGE_RATE_LIMIT=1.5", "whole number"),
        ("CRIBBAGE_METRICS_PORT=65536", "to 65535"),
        ("CRIBBAGE_METRICS_HOST=a..b", "an address"),
        ("CRIBBAGE_LOG_LEVEL=loud", "debug, info"),
    ],
)
def test_a_bad_env_file_is_refused_by_cause_without_quoting_the_token(load, content, cause):
    with pytest.raises(Failure, match=re.escape(cause)) as refused:
        load(content)
    assert "s3cret" not in str(refused.value).lower()


def test_the_environment_beats_the_file(load):
    assert load(PLAIN, CRIBBAGE_PAUSE="0").pause == 0
    assert load(PLAIN, CRIBBAGE_PAUSE="").pause == 1.5
    with pytest.raises(Failure, match="CRIBBAGE_PAUSE in the environment"):
        load(PLAIN, CRIBBAGE_PAUSE="soon")


@pytest.mark.parametrize("empty", ["", " ", '""', "# paste it here"])
def test_an_empty_token_in_the_environment_does_not_hide_the_files(load, empty):
    assert load(PLAIN, DISCORD_TOKEN=empty, DISCORD_TOKEN_FILE=empty).token == TOKEN


@pytest.mark.parametrize("form", ["{}", "{}\r\n", "Bot {}\n", "DISCORD_TOKEN={}\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_token_can_come_from_a_file(load, tmp_path, form, encoding):
    secret = tmp_path / "secret"
    secret.write_bytes(form.format(TOKEN).encode(encoding))
    assert load(f"DISCORD_TOKEN=\nDISCORD_TOKEN_FILE='{secret}'").token == TOKEN
    assert load("DISCORD_TOKEN=older", DISCORD_TOKEN="", DISCORD_TOKEN_FILE=str(secret)).token == TOKEN
    assert load(f"DISCORD_TOKEN_FILE='{secret}'", DISCORD_TOKEN="newer").token == "newer"


@pytest.mark.parametrize("content", ["", f"{TOKEN}\n{TOKEN}"])
def test_a_token_file_must_hold_one_token(load, tmp_path, content):
    (tmp_path / "secret").write_text(content)
    with pytest.raises(Failure, match="the token and nothing else"):
        load("", DISCORD_TOKEN_FILE=str(tmp_path / "secret"))


@pytest.mark.parametrize(
    "form", ["{} # the club's", "{}\t#2", '"{}"  # "ours"', "{} # see docs/operating.md"]
)
def test_a_comment_that_docker_leaves_on_is_no_part_of_a_value(load, tmp_path, form):
    database = tmp_path / "club#1.db"
    values = {"CRIBBAGE_DB": database, "DISCORD_TOKEN": TOKEN, "CRIBBAGE_BACKUPS": 0}
    settings = load("", **{name: form.format(value) for name, value in values.items()})
    assert settings == Settings(database, TOKEN, backups=0)


def test_a_comment_alone_is_no_database(load):
    assert load("", CRIBBAGE_DB=" # the default") == load("CRIBBAGE_DB= # the default") == load("")


def test_a_hash_stays_in_a_name_that_is_quoted_or_already_in_use(load, tmp_path):
    database, folder = tmp_path / "club.db # ours", tmp_path / "club #2"
    assert load("", CRIBBAGE_DB=f'"{database}"').database == database
    database.touch()
    folder.mkdir()
    for path in (database, folder / "new.db"):
        assert load("", CRIBBAGE_DB=str(path)).database == path


def test_quotes_that_docker_leaves_on_are_removed(load):
    assert load("", DISCORD_TOKEN=f'"Bot {TOKEN}"\r').token == TOKEN


def test_printing_the_settings_does_not_show_the_token(load):
    assert TOKEN not in repr(load(PLAIN))


def test_the_example_file_changes_no_default_and_every_line_of_it_works(load):
    example = (ROOT / ".env.example").read_text()
    untouched = load(example)
    assert untouched == Settings(untouched.database)
    assert load(re.sub(r"(?m)^#(?=[A-Z])", "", example)).metrics_port == 9121


@pytest.mark.parametrize("page", [".env.example", "docs/operating.md"])
def test_every_setting_is_documented(page):
    assert [name for name in NAMES if name not in (ROOT / page).read_text(encoding="utf-8")] == []

import gzip
import json
import stat
import subprocess
import sys

import pytest
from conftest import free_port, write_handlers


def rows(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_one_line(result, complaint):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    assert complaint in line


def test_init_overwrites_nothing_and_adds_no_samples_to_a_real_bot(run, waypost_folder):
    (waypost_folder / "handlers.py").write_text("# mine")
    (waypost_folder / "knowledge" / "faq.csv").unlink()
    assert run("init").returncode == 0
    assert (waypost_folder / "handlers.py").read_text() == "# mine"
    assert not (waypost_folder / "knowledge" / "faq.csv").exists()


def test_the_sample_bots_own_tests_pass(waypost_folder):
    result = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=waypost_folder, capture_output=True, text=True
    )
    assert "2 passed" in result.stdout


def test_chat_then_log(run, waypost_folder):
    result = run("chat", input="restart api\nyes\n\nthe 100% cotton shirts came\x1b[2J\n")
    assert result.stdout.splitlines()[1:] == ["Restarted api", "Noted."]
    assert stat.S_IMODE((waypost_folder / ".waypost").stat().st_mode) == 0o700
    assert rows(run("log", "--json", "--limit", "2"))[0]["text"] == "yes"
    (line,) = run("log", "SHIRTS", "%").stdout.splitlines()
    assert "statement the 100% cotton" in line
    assert "\x1b" not in line
    assert "restart succeeded" in run("log", "--audit").stdout


def test_an_approval_in_the_terminal(run, waypost_folder):
    write_handlers(
        waypost_folder,
        "@command('promote {who}', approve=['@hr'])\ndef promote(who: User): return who",
    )
    lines = "promote @alex\nyes\n/press approve\n/as sam\n/press approve\n"
    result = run("chat", input=lines, WAYPOST_APPROVALS_CHANNEL="C0HR")
    assert "Someone else has to approve" in result.stdout
    assert result.stdout.splitlines()[-1] == "alex"


def test_classify_gives_a_row_for_each_line(run):
    found = rows(
        run("classify", "--json", "--explain", input="\ufeffwho has the key?\r\n\nrestart it")
    )
    assert [(row["text"], row["label"]) for row in found] == [
        ("who has the key?", "question"),
        ("", "statement"),
        ("restart it", "command"),
    ]
    assert "restart" in found[2]["regions"][0]["text"]


def test_route_shows_decisions_and_does_nothing(run, waypost_folder):
    with (waypost_folder / "handlers.py").open("a") as handlers:
        handlers.write("print('noise')\n@command('boom')\ndef boom(): open('ran', 'w')\n")
    lines = "boom\nmute alerts for 2 minutes\nwhen is payday?\nthe chairs arrived\n"
    boom, mute, payday, chairs = rows(run("route", "--json", input=lines))
    assert (boom["action"], mute["command"], mute["args"]) == (
        "run",
        "mute_alerts",
        {"duration": 120},
    )
    assert payday["answer"] == "Salaries are paid on the last working day of each month."
    assert payday["source"] == "faq.csv > When is payday?"
    assert [chairs[key] for key in ("action", "command", "args", "answer", "source")] == [
        "log",
        *4 * [None],
    ]
    assert not {"ran", ".waypost"} & {path.name for path in waypost_folder.iterdir()}


def test_evaluate(run, waypost_folder):
    csv = "Mine\n\nLabel;Text\nQuestion;who has the key?\ncommand ;restart it\ncommand;it rained\n"
    (waypost_folder / "labels.csv.gz").write_bytes(gzip.compress(csv.encode("utf-16")))
    (scores,) = rows(run("evaluate", "labels.csv.gz", "--json"))
    assert scores["accuracy"] == pytest.approx(2 / 3)
    assert scores["macro_f1"] == pytest.approx((1 + 2 / 3 + 0) / 3)
    assert scores["confusion"]["command"] == {"command": 1, "question": 0, "statement": 1}

    (waypost_folder / "bad.jsonl").write_text(
        '{"text": "a", "label": "command"}\n\n{"text": "b", "label": "x"}'
    )
    assert_one_line(run("evaluate", "bad.jsonl"), "line 3 has the label 'x'")
    assert_one_line(run("evaluate", "labels.csv.gz", "--model", "knowledge"), "not a Waypost model")


@pytest.mark.parametrize(
    ("command", "variables", "complaint"),
    [
        ("run", {}, "Set SLACK_BOT_TOKEN"),
        ("run", {"SLACK_BOT_TOKEN": "xoxb-1"}, "Set SLACK_APP_TOKEN"),
        ("log", {"WAYPOST_RETENTION_DAYS": "soon"}, "WAYPOST_RETENTION_DAYS"),
        ("log", {"WAYPOST_DATABSE_URL": "x"}, "Try database_url"),
        ("log", {"WAYPOST_DATABASE_URL": "nonsense"}, "database_url"),
        ("log", {"WAYPOST_DATABASE_URL": "sqlite:///no/such/folder.db"}, "Cannot use the database"),
        ("classify", {"WAYPOST_REDIS_URL": "localhost"}, "WAYPOST_REDIS_URL"),
    ],
)
def test_a_bad_setting_gives_one_line(run, command, variables, complaint):
    assert_one_line(run(command, **variables), complaint)


@pytest.mark.parametrize("variable", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
def test_a_refused_token_gives_one_line(run, fake_slack, variable):
    variables = fake_slack.environment
    variables[variable] += "-revoked"
    assert_one_line(run("run", **variables), f"Slack refused {variable} (invalid_auth)")


def test_a_bad_file_gives_one_line(run, waypost_folder):
    write_handlers(waypost_folder, "import missing_module")
    assert_one_line(run("chat"), "handlers.py, line 3: ModuleNotFoundError")
    (waypost_folder / "waypost.toml").write_text("retension_days = 3")
    assert_one_line(run("log"), "Try retention_days")


def test_doctor(run, fake_slack, waypost_folder):
    healthy = run("doctor", **fake_slack.environment)
    assert (healthy.returncode, healthy.stdout.count("ok  ")) == (0, 8), healthy.stdout

    fake_slack.scopes.remove("chat:write")
    write_handlers(waypost_folder, "1 / 0")
    (waypost_folder / "knowledge" / "faq.csv").write_text("name,phone\n")
    broken = {
        "WAYPOST_REDIS_URL": f"redis://127.0.0.1:{free_port()}",
        "WAYPOST_EMBEDDER": "knowledge",
    }
    result = run("doctor", **fake_slack.environment, **broken)
    failed = [line.split()[1] for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert (result.returncode, failed) == (
        1,
        ["scopes", "redis", "embedder", "handlers", "knowledge"],
    )
    assert "chat:write, for replying" in result.stdout

"""Run with `pytest`. The `waypost` fixture connects this bot to a stand-in Slack."""


def test_deploy(waypost):
    (reply,) = waypost.say("deploy billing to staging")
    assert reply.text == "Deploying billing to staging"


def test_restart_waits_for_confirmation(waypost):
    (question,) = waypost.say("restart billing")
    (reply,) = waypost.press(question, "Run")
    assert reply.text == "Restarted billing"

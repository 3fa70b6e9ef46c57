"""A school's commands for its staff: classes, grades and library loans."""

from datetime import timedelta
from enum import Enum
from typing import Literal

from waypost.bot import Channel, Text, User, command

Subject = Literal["mathematics", "biology", "chemistry", "history", "geography"]


class Attendance(Enum):
    PRESENT = "present"
    ABSENT = "absent"
    LATE = "late"


@command("enroll {students} in {subject}", "add {students} to {subject}")
def enroll(students: list[User], subject: Subject) -> str:
    """Enroll students in a class."""
    return f"Enrolled {len(students)} students in {subject}"


@command("mark {student} as {status}", "mark {student} as {status} in period {period}")
def mark_attendance(student: User, status: Attendance, period: int = 1) -> str:
    """Record a student's attendance for today."""
    return f"{student} is {status.value} in period {period}"


@command("give {student} {score} on {assignment}", "record {score} for {student} on {assignment}")
def record_grade(student: User, score: float, assignment: str) -> str:
    """Record a student's score on an assignment."""
    return f"{student} has {score} on {assignment}"


@command("lock the {subject} gradebook", "lock grades for {subject}")
def lock_gradebook(subject: Subject) -> str:
    """Stop further changes to a class's grades."""
    return f"Locked the {subject} gradebook"


@command("unlock the {subject} gradebook", "unlock grades for {subject}")
def unlock_gradebook(subject: Subject) -> str:
    """Allow changes to a class's grades again."""
    return f"Unlocked the {subject} gradebook"


@command("lend {book} to {student}", "check out {book} to {student}")
def lend_book(book: str, student: User) -> str:
    """Lend a library book to a student."""
    return f"Lent {book} to {student}"


@command("renew loan {loan}", "extend loan {loan} by {extra}")
def renew_loan(loan: int, extra: timedelta = timedelta(weeks=2)) -> str:
    """Push back the due date of a library loan."""
    return f"Extended loan {loan} by {extra}"


@command("which books are overdue", "list overdue loans")
def overdue_books() -> str:
    """List the library books that are past their due date."""
    return f"Overdue: {', '.join(['Holes', 'Wonder'])}"


@command("turn {enabled} homework reminders in {channel}", "homework reminders {enabled}")
def homework_reminders(enabled: bool, channel: Channel | None = None) -> str:
    """Switch the daily homework reminders on or off."""
    return f"Reminders are {'on' if enabled else 'off'} in {channel or 'all your classes'}"


@command("announce to {subject} class {message}", "tell the {subject} class {message}")
def announce(subject: Subject, message: Text) -> str:
    """Send an announcement to everyone in a class."""
    return f"Sent to {subject}: {message}"

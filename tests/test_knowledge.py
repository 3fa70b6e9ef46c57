import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.knowledge_base import Embedder, KnowledgeBase, read_folder, read_table

FAQ = [("Which café?", "Floor 2, by the lift"), ("Who locks up?", "The last one out")]


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    passages, problems = read_folder(folder)
    return [(*passage.headings, passage.text) for passage in passages], problems


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'question,answer\nWhich café?,"Floor 2, by the lift"\nWho locks up?,The last one out',
        "Our FAQ;;\r\n\r\nID;ANSWER; Question \r\n1;Floor 2, by the lift;Which café?\r\n;;\r\n"
        "2;The last one out;Who locks up?\r\n",
        "Q\tA\rWhich café?\tFloor 2, by the lift\rWho locks up?\tThe last one out\r",
    ],
)
def test_an_faq_as_people_save_it(tmp_path, text, encoding):
    assert read(tmp_path, "FAQ.CSV", text.encode(encoding)) == (FAQ, [])


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("faq.csv", "name,phone\na,b", "no header row has the columns"),
        ("faq.csv", "question,answer\nwhere?,up, then left", "line 2 has more cells"),
        ("faq.csv", 'question,answer\nwhere?,"up\nwho?,me', "line 2 opens a quote"),
        ("faq.csv", "question,answer\n\nwhere?,", "line 3 was left out"),
        ("scan.pdf", "%PDF", "only .md"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_still_load(tmp_path, name, content, complaint):
    (tmp_path / "good.md").write_text("Fine.")
    passages, (problem,) = read(tmp_path, name, content)
    assert passages == [("Fine.",)]
    assert problem.startswith(name)
    assert complaint in problem


cells = st.text('ab ,;"|\n\té', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t|"))
def test_whatever_a_spreadsheet_writes_reads_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("Left", "Right"), *rows])
    found = read_table(file.getvalue(), {"left": ["left"], "right": ["right"]})
    assert [tuple(row.values()) for _, row in found] == rows


def test_markdown_is_split_along_its_headings(tmp_path):
    text = "---\ntitle: x\n---\n# IT\n## VPN\nRun:\n\n```\n# not a heading\n```\n- one\n- two"
    text += "\n\nWifi\n----\n<!-- draft -->\nJoin it.\n"
    assert read(tmp_path, "it.md", text.replace("\n", "\r\n"))[0] == [
        ("IT", "VPN", "Run:\n\n```\n# not a heading\n```\n- one\n- two"),
        ("IT", "Wifi", "Join it."),
    ]


def test_search_is_sure_only_of_an_answer(waypost_folder):
    knowledge = waypost_folder / "knowledge"
    (knowledge / "copy.md").write_text((knowledge / "handbook.md").read_text())
    base = KnowledgeBase(read_folder(knowledge)[0], Embedder())
    best = base.search("how many days of paid leave do I get?")[0]
    assert (best.passage.headings[-1], best.sure) == ("Annual leave", True)
    assert not any(match.sure for match in base.search("is there a dress code in the office?"))
    assert KnowledgeBase([], Embedder()).search("anything") == []


def test_a_little_of_another_script_is_still_utf8(tmp_path):
    text = 20 * "Book time off in the portal. " + "豆挥淡艾"
    assert read(tmp_path, "leave.md", text) == ([(text,)], [])

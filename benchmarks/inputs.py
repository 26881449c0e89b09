"""Writes a JSON Lines corpus as saved pages, a feed and Markdown posts, to time their readers.

    python benchmarks/inputs.py CORPUS.jsonl FOLDER

Then time `timex-it tag FOLDER/pages`, `FOLDER/feed.rss` and `FOLDER/posts` beside the corpus itself.
"""

import argparse
import datetime
import json
from email.utils import format_datetime
from html import escape
from pathlib import Path

TITLE = "Notizia"
# As around the article of a newspaper's page, which has about 500 elements.
MENU = "".join(f'<li class="voce"><a href="/sezione/{n}">Sezione {n}</a></li>' for n in range(120))
TEASERS = "".join(
    f'<article class="teaser"><h3><a href="/altro/{n}">Un altro articolo da leggere</a></h3>'
    f'<img src="/{n}.jpg"><time datetime="2001-01-01">1 gennaio</time></article>'
    for n in range(40)
)
SCRIPT = "var settings = {};" * 2000


def paragraphs(record):
    return [line.strip() for line in record["text"].splitlines() if line.strip()]


def body(record):
    return "".join(f"<p>{escape(paragraph, quote=False)}</p>\n" for paragraph in paragraphs(record))


def page(record):
    facts = {"@type": "NewsArticle", "headline": TITLE, "datePublished": record.get("date")}
    return (
        f'<!DOCTYPE html><html lang="it"><head><meta charset="utf-8"><title>{TITLE} - Giornale</title>'
        f'<script type="application/ld+json">{json.dumps(facts)}</script><script>{SCRIPT}</script></head>'
        f"<body><nav><ul>{MENU}</ul></nav><main><article><h1>{TITLE}</h1>{body(record)}</article></main>"
        f"<aside>{TEASERS}</aside><footer><ul>{MENU}</ul></footer></body></html>"
    )


def item(record):
    date = record.get("date") and format_datetime(datetime.datetime.fromisoformat(record["date"]))
    return (
        f"<item><title>{TITLE}</title><link>https://giornale.example/</link><pubDate>{date or ''}</pubDate>"
        f"<description><![CDATA[{body(record)}]]></description></item>\n"
    )


def post(record):
    text = "\n\n".join(paragraphs(record))
    return f"---\ntitle: {TITLE}\ndate: {record.get('date') or ''}\ntags: [cronaca]\n---\n\n{text}\n"


def write_inputs(records, folder):
    """By the name of each format, the path to give to the command."""
    paths = {"html": folder / "pages", "feed": folder / "feed.rss", "markdown": folder / "posts"}
    for path, extension, content in (paths["html"], "html", page), (paths["markdown"], "md", post):
        path.mkdir(parents=True, exist_ok=True)
        for number, record in enumerate(records):
            (path / f"{number:06}.{extension}").write_text(content(record), "utf-8")
    items = "".join(map(item, records))
    paths["feed"].write_text(f'<rss version="2.0"><channel>\n{items}</channel></rss>\n', "utf-8")
    return paths


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    with open(args.corpus, encoding="utf-8") as lines:
        write_inputs([json.loads(line) for line in lines if line.strip()], args.folder)

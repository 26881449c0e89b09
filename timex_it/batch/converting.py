"""What `convert` does beyond `tag`'s batch: it finds the scheme, and gives sources the tags of their APF."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from timex_it.batch.plan import Job, Plan
from timex_it.batch.work import Task, Work, describe_fault
from timex_it.document import Document, Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions
from timex_it.formats.loading import parse_record, read_file
from timex_it.formats.losses import as_apf_holds, conversion_losses
from timex_it.formats.markup.source import HEADER_TAGS
from timex_it.formats.spooling import held_back
from timex_it.formats.walking import InputFile
from timex_it.scoring.corpus import Copy, Entry, StandOff, reconcile
from timex_it.scoring.stand_off import Fitting, place_tags
from timex_it.selection import Selection, in_order


class Placed(NamedTuple):
    """The tags of an APF document, on the text of its source."""

    path: str  # of the source: other copies of the document are left out
    timexes: list[Timex]
    has_header_tags: bool


@dataclass(frozen=True)
class Conversion(Work):
    selection: Selection | None = None
    scheme: Scheme = "timex2"
    placed: Mapping[str, Placed] = field(default_factory=dict)

    def change(self, document: Document, job: Job) -> tuple[Document | None, list[str]]:
        losses = []
        if placed := self.placed.get(str(document.id).strip()):
            if placed.path != job.input.path:
                return None, []
            document = replace(document, timexes=placed.timexes, ranges=[], scheme="timex2")
            losses += [HEADER_TAGS] * placed.has_header_tags
        if document.timexes and document.scheme != self.scheme:
            raise InputError(
                f"has {document.scheme.upper()} tags, and an earlier document has {self.scheme.upper()}: "
                "convert each scheme by itself"
            )
        document = in_order(replace(document, scheme=self.scheme))
        if self.selection:
            _check_filters(self.selection, document)
            selected = self.selection.apply(document)
            if not (selected or job.is_in_place):
                return None, []
            document = selected or replace(document, timexes=[], ranges=[])
        losses += conversion_losses(document, job.target.name)
        return as_apf_holds(document) if job.target.name == "apf" else document, losses


def prepare(plan: Plan, work: Conversion) -> tuple[Conversion, Iterator[Task]]:
    """The work, told the scheme, and its tasks. Nothing is written until a document with tags is found."""
    tasks = work.tasks(plan.jobs)
    if plan.stand_offs:
        sources = [job.input for job in plan.jobs]
        if work.selection and (work.selection.kinds or work.selection.certainties):
            raise InputError("APF has no kind or certainty to filter by")
        return replace(work, placed=_place(plan.stand_offs, sources, work.options)), tasks
    tagged, faults = list[Document](), list[str]()

    def look(task: Task) -> bool:
        faults.extend(filter(None, [task.fault]))
        try:
            documents = parse_record(task.job.input, task.record, work.options) if task.record else ()
            tagged.extend(document for document in documents if document.timexes)
        except Exception as error:  # the batch reports it in its turn
            faults.append(describe_fault(error, task.job, task.record.line if task.record else None))
        del faults[1:]
        return bool(tagged)

    def finish() -> None:
        raise InputError(
            faults[0]
            if faults
            else "the input has no tags to convert. `timex-it tag` adds them; "
            "`convert` reads them from inline XML and SGML, APF with its sources, JSON Lines, "
            "brat's .ann files and CAT"
        )

    tasks = held_back(tasks, look, finish)
    first = next(tasks)
    if work.selection:
        _check_filters(work.selection, tagged[0])
    return replace(work, scheme=tagged.pop(0).scheme), chain([first], tasks)


def _check_filters(selection: Selection, document: Document) -> None:
    """A filter on what the file does not say would leave out everything, in silence."""
    timexes = document.timexes
    if selection.kinds and timexes and not any(timex.kind for timex in timexes):
        raise InputError("the tags have no kind to filter by: only JSON Lines from `timex-it tag` has it")
    is_known = any(timex.certainty for timex in timexes)
    if (
        selection.certainties
        and not is_known
        and any((t.val or "")[:4].isdigit() for t in timexes if not t.set and t.type != "SET" and not t.kind)
    ):
        raise InputError("the tags have no certainty to filter by: only JSON Lines and brat keep it")


def _place(
    stand_offs: Sequence[InputFile], sources: Sequence[InputFile], options: ReadOptions
) -> dict[str, Placed]:
    entries: defaultdict[str, Entry] = defaultdict(Entry)
    for file in stand_offs:
        for document in read_file(file, options):
            entries[str(document.id).strip()].stand_offs.append(StandOff(file.path, document.timexes))
    for file in sources:
        with suppress(InputError):  # the batch reports it in its turn
            for document in read_file(file, options._replace(needs_dates=False)):
                if entry := entries.get(str(document.id).strip()):
                    entry.copies.append(Copy.of_file(file.path, document))
    fittings = []
    for identifier, entry in entries.items():
        reconcile(identifier, entry, needs_dates=False)
        if (copy := entry.copy) is None:
            raise InputError(
                f"{entry.stand_offs[0].path}: document {identifier} has no source that can be read: "
                "APF holds no text, so name the sources too"
            )
        fittings.append(Fitting(identifier, entry.stand_offs[0], copy))
    marks, placed = place_tags(fittings)[1], {}
    for identifier, _, copy in fittings:
        body, timexes = copy.source.body, []
        for mark in marks[identifier]:
            start, end = body.to_text(mark.start, mark.end)
            if start < end:
                timexes.append(replace(mark, start=start, end=end, text=body.text[start:end]))
        placed[identifier] = Placed(copy.path, timexes, len(timexes) < len(marks[identifier]))
    return placed

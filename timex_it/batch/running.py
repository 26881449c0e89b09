"""Carries out a plan: does the work, writes each output, and reports faults as they come."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import groupby
from operator import attrgetter

from timex_it.batch.output import write_file, write_output
from timex_it.batch.plan import STANDARD, Guard, Job, Plan
from timex_it.batch.work import Result, Task, Work, describe_fault, in_chunks
from timex_it.document import Scheme
from timex_it.errors import InputError
from timex_it.formats import describe, load_folder_writer, load_writer

# An id is anybody's text: it may name a file below the output folder, and nothing else.
_UNFIT_IN_PATH = re.compile(r'[%\\:*?"<>|\x00-\x1f\ud800-\udfff]|(?<![^/])[./]|/\Z')


class Monitor:
    """Counts what is done, reports faults as they come and, on a terminal, shows a progress bar."""

    def __init__(self, jobs: list[Job], report: Callable[[str], None]) -> None:
        self.documents = self.undated = self.faults = 0
        self.losses = Counter[str]()
        self._report, self._bar = report, None
        is_typing = jobs[0].input.path == STANDARD and os.isatty(0)
        is_printing = jobs[0].output == STANDARD and os.isatty(1)
        if os.isatty(2) and not (is_typing or is_printing):
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread, since workers are forked
            is_packed = any(job.input.path.lower().endswith(".gz") for job in jobs)
            total = 0 if is_packed else sum(job.input.size for job in jobs)
            self._bar = tqdm(total=total or None, unit="B", unit_scale=True, leave=False, miniters=1)

    def watch(self, results: Iterator[Result]) -> Iterator[Result]:
        for result in results:
            self.documents += result.read
            self.undated += result.undated
            if result.losses:
                self.losses.update(result.losses)
            if result.fault:
                self.report_fault(result.fault)
            if self._bar is not None:
                self._bar.update(result.size)
            yield result

    def report_fault(self, message: str) -> None:
        self.faults += 1
        if self._bar is not None:
            self._bar.clear()
        self._report(message)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def carry_out(
    plan: Plan,
    work: Work,
    tasks: Iterator[Task],
    scheme: Scheme,
    processes: int,
    report: Callable[[str], None],
) -> Monitor:
    jobs, target = plan.jobs, plan.jobs[0].target
    with closing(Monitor(jobs, report)) as monitor, closing(_results(work, tasks, processes)) as results:
        watched = monitor.watch(_with_unique_ids(results) if target.has_unique_ids else results)
        for (output, writer), share in groupby(watched, attrgetter("job.output", "job.writer")):
            try:
                if target.writes_folder:
                    _write_folder(output, writer, scheme, share, plan.guard, monitor)
                else:
                    write_output(output, load_writer(writer), scheme, share)
            except OSError as error:
                if output == STANDARD or isinstance(error, BrokenPipeError):
                    raise
                monitor.report_fault(describe(error, f"cannot write {output}"))
                if output == jobs[-1].output:
                    break
    for loss, documents in monitor.losses.items():
        report(f"{loss} ({documents} document{'s' * (documents > 1)})")
    if plan.note:
        report(plan.note)
    return monitor


def _results(work: Work, tasks: Iterator[Task], processes: int) -> Generator[Result, None, None]:
    if processes == 1:
        return (result for chunk in in_chunks(tasks) for result in work.do(chunk))
    from timex_it.batch.processes import results_from_processes

    return results_from_processes(work, in_chunks(tasks), processes)


def _with_unique_ids(results: Iterator[Result]) -> Iterator[Result]:
    seen: set[str] = set()
    for result in results:
        for identifier in result.ids:
            if identifier in seen:
                error = InputError(
                    f"an earlier document has the id {identifier[:60]!r} too, "
                    f"which {result.job.target.name} does not allow: give each its own"
                )
                result = Result(result.job, result.size, fault=describe_fault(error, result.job, result.line))
            seen.add(identifier)
        yield result


def _write_folder(
    folder: str, writer: str, scheme: Scheme, results: Iterator[Result], guard: Guard, monitor: Monitor
) -> None:
    def write(names_and_data: list[tuple[str, bytes]]) -> None:
        files = {os.path.join(folder, name): data for name, data in names_and_data}
        try:
            # All or none, so that a pair never comes from two runs.
            for path in filter(os.path.exists, files):
                guard.check(path)
                guard.check_unedited(path, files[path])
        except InputError as error:
            return monitor.report_fault(str(error))
        for path, data in files.items():
            write_file(path, data)
        return None

    common = dict(load_folder_writer(writer).common_files(scheme))
    for result in results:
        for identifier, files in zip(result.ids, result.files, strict=True):
            while common:
                name, data = common.popitem()
                if not os.path.exists(os.path.join(folder, name)):  # else the user may have adapted it
                    write([(name, data)])
            name = _UNFIT_IN_PATH.sub(lambda match: f"%{ord(match[0]):02X}", identifier)
            write([(name + extension, data) for extension, data in files.items()])

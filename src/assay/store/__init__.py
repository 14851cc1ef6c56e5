"""What outlives a process: runs, jobs, findings, models' answers, and the tasks for the user's coding agent."""

from __future__ import annotations

import os
from typing import Self

from assay.config import data_folder
from assay.store.answers import Answers
from assay.store.audits import Audits
from assay.store.database import Database
from assay.store.findings import Findings
from assay.store.jobs import Jobs
from assay.store.overview import Overview
from assay.store.runs import Runs
from assay.store.tasks import Tasks
from assay.store.workers import Workers


class Store:
    """SQLite in the user's data folder, unless `url` or `ASSAY_DATABASE_URL` names a database.

    Threads may share one, and any number of processes may have it open. Each write is committed before it returns.
    """

    def __init__(self, url: str | None = None) -> None:
        self.database = Database(url or os.environ.get("ASSAY_DATABASE_URL") or data_folder() / "assay.db")
        self.runs = Runs(self.database, data_folder() / "runs")
        self.answers = Answers(self.database)
        self.tasks = Tasks(self.database)
        self.jobs = Jobs(self.database)
        self.workers = Workers(self.database)
        self.audits = Audits(self.database)
        self.findings = Findings(self.database)
        self.overview = Overview(self.database)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

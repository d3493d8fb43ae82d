"""Each database, started for one run in a folder of its own. The servers listen only on a socket in that folder."""
import csv
import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime, timezone
from pathlib import Path

from cases import Kind, Row

# Sessions are kept away from UTC, where a mistake with zones would not show.
ZONE = "America/New_York"


class Refused(Exception):
    """The database would not run a statement."""


def output_of(command: Sequence[str | Path], text: str = "", user: str | None = None) -> str:
    done = subprocess.run(command, input=text.encode(), capture_output=True, user=user, cwd="/", check=False)
    if done.returncode != 0:
        raise Refused(done.stderr.decode(errors="replace")[-600:])
    return done.stdout.decode()


def csv_rows(text: str) -> list[Row]:
    return list(csv.reader(io.StringIO(text, newline="")))


class Engine:
    dialect = "ansi"
    quote = '"'
    types: Mapping[Kind, str] = {"whole": "INTEGER", "number": "DOUBLE PRECISION", "text": "VARCHAR(80)", "day": "DATE",
                                 "timestamp": "TIMESTAMP", "moment": "TIMESTAMP WITH TIME ZONE",
                                 "zoned text": "VARCHAR(80)", "time": "TIME", "truth": "BOOLEAN", "code": "INTEGER"}
    version_query = "SELECT version()"
    address: str | None = None  # by which Coppice can connect

    def query(self, statement: str) -> list[Row]:
        """The result's names, then its rows, with NULL as empty text."""
        raise NotImplementedError

    def name(self, name: str) -> str:
        return self.quote + name.replace(self.quote, 2 * self.quote) + self.quote

    def literal(self, cell: str, kind: Kind) -> str:
        return "'" + cell.replace("'", "''") + "'"

    def values(self, kinds: Sequence[Kind], rows: Sequence[Row]) -> str:
        def value(cell: str, kind: Kind) -> str:
            if cell and kind == "truth":
                return "TRUE" if cell == "Yes" else "FALSE"
            return self.literal(cell, kind) if cell else "NULL"
        return "VALUES " + ",\n".join("(" + ", ".join(map(value, row, kinds)) + ")" for row in rows)

    def load(self, table: str, columns: Sequence[tuple[str, Kind]], rows: Sequence[Row]) -> None:
        declared = ", ".join(f"{self.name(name)} {self.types[kind]}" for name, kind in columns)
        self.query(f"CREATE TABLE {self.name(table)} ({declared})")
        self.query(f"INSERT INTO {self.name(table)} {self.values([kind for _, kind in columns], rows)}")


class Sqlite(Engine):
    version_query = "SELECT sqlite_version()"

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.address = str(folder / "tables.db")
        self.database = sqlite3.connect(self.address, isolation_level=None)
        cleanup.callback(self.database.close)

    def query(self, statement: str) -> list[Row]:
        try:
            cursor = self.database.execute(statement)
            return [[column[0] for column in cursor.description or ()],
                    *(["" if cell is None else str(cell) for cell in row] for row in cursor)]
        except sqlite3.Error as error:
            raise Refused(str(error)) from error


class SqliteThroughOdbc(Sqlite):
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        super().__init__(folder, cleanup)
        (folder / "odbc.ini").write_text(f"[tables]\nDriver = SQLite3\nDatabase = {self.address}\n")
        os.environ["ODBCINI"] = str(folder / "odbc.ini")
        self.address = "odbc:tables"


class Server(Engine):
    # Neither server runs as root.
    user = "nobody" if os.geteuid() == 0 else None

    def own(self, folder: Path) -> None:
        if self.user:
            folder.parent.chmod(0o711)
            shutil.chown(folder, self.user)

    def serve(self, command: Sequence[str | Path], folder: Path, cleanup: ExitStack) -> None:
        log = folder / "server.log"
        server = subprocess.Popen(command, user=self.user, cwd=folder, stdout=cleanup.enter_context(log.open("w")),
                                  stderr=subprocess.STDOUT)
        cleanup.callback(server.wait)
        cleanup.callback(server.terminate)
        deadline = time.monotonic() + 120
        while server.poll() is None and time.monotonic() < deadline:
            try:
                self.query("SELECT 1")
                return
            except Refused:
                time.sleep(0.2)
        raise Refused("The server did not start:\n" + log.read_text())


class Postgresql(Server):
    version_query = "SHOW server_version"

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.own(folder)
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
        self.folder = folder
        self.address = f"postgresql://coppice@:5432/postgres?host={folder}"
        output_of([self.programs / "initdb", "--no-sync", "-U", "coppice", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8",
                   folder / "data"], user=self.user)
        self.serve([self.programs / "postgres", "-D", folder / "data", "-k", folder, "-p", "5432", "-h", "", "-F", "-c", "jit=off",
                    "-c", f"timezone={ZONE}"], folder, cleanup)

    def query(self, statement: str) -> list[Row]:
        return csv_rows(output_of([self.programs / "psql", "-Xq", "--csv", "-v", "ON_ERROR_STOP=1", "-h", self.folder,
                                   "-p", "5432", "-U", "coppice", "postgres"], statement))


class Mariadb(Server):
    dialect = "mysql"
    quote = "`"
    types = {**Engine.types, "timestamp": "DATETIME", "moment": "DATETIME(6)"}
    connection = ["--default-character-set=utf8mb4", "--init-command=SET time_zone = '+05:30'"]

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.own(folder)
        self.socket = f"--socket={folder}/socket"
        self.address = f"mysql://coppice@/scoring?socket={folder}/socket"
        (folder / "data/scoring").mkdir(parents=True)
        for made in (folder / "data", folder / "data/scoring"):
            if self.user:
                shutil.chown(made, self.user)
        self.serve(["/usr/sbin/mariadbd", "--no-defaults", f"--datadir={folder}/data", self.socket, "--skip-networking",
                    "--skip-grant-tables", "--character-set-server=utf8mb4"], folder, cleanup)

    def literal(self, cell: str, kind: Kind) -> str:
        if kind == "moment":
            cell = datetime.fromisoformat(cell).astimezone(timezone.utc).replace(tzinfo=None).isoformat(" ")
        return f"_utf8mb4 X'{cell.encode().hex()}'"

    def query(self, statement: str) -> list[Row]:
        def plain(cell: str) -> str:
            return "" if cell == "NULL" else re.sub(r"\\(.)", lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), cell)
        text = output_of(["mariadb", "--no-defaults", "--protocol=socket", self.socket, "--batch", *self.connection, "scoring"], statement)
        return [[plain(cell) for cell in line.split("\t")] for line in text.split("\n")[:-1]]


class MariadbInOtherModes(Mariadb):
    connection = ["--default-character-set=utf8mb4",
                  "--init-command=SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES', collation_connection = utf8mb4_unicode_ci"]


class Duckdb(Engine):
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.file = folder / "tables.duckdb"

    def query(self, statement: str) -> list[Row]:
        settings = f"SET autoinstall_known_extensions = false; SET threads = 1; SET TimeZone = '{ZONE}';\n"
        return csv_rows(output_of([program("duckdb"), "-init", os.devnull, "-bail", "-csv", "-nullvalue", "", self.file], settings + statement))


class Spark(Engine):
    dialect = "spark"
    quote = "`"
    types = {**Engine.types, "number": "DOUBLE", "text": "STRING", "timestamp": "TIMESTAMP_NTZ", "moment": "TIMESTAMP",
             "zoned text": "STRING", "time": "STRING"}

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        programs = program("spark-submit").parent
        self.log = folder / "spark.log"
        self.session = cleanup.enter_context(subprocess.Popen(
            [programs / "python", Path(__file__).with_name("spark_session.py"), ZONE], cwd=folder, text=True,
            env={**os.environ, "PATH": f"{programs}:{os.environ['PATH']}", "SPARK_LOCAL_IP": "127.0.0.1"},
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=cleanup.enter_context(self.log.open("w"))))

    def literal(self, cell: str, kind: Kind) -> str:
        return f"CAST(X'{cell.encode().hex()}' AS STRING)"

    def load(self, table: str, columns: Sequence[tuple[str, Kind]], rows: Sequence[Row]) -> None:
        casts = ", ".join(f"CAST(col{place} AS {self.types[kind]}) AS {self.name(name)}"
                          for place, (name, kind) in enumerate(columns, 1))
        self.query(f"CACHE TABLE {self.name(table)} AS SELECT {casts} FROM {self.values([kind for _, kind in columns], rows)}")

    def query(self, statement: str) -> list[Row]:
        assert self.session.stdin and self.session.stdout
        print(json.dumps(statement), file=self.session.stdin, flush=True)
        answer: list[Row] | str = json.loads(self.session.stdout.readline() or json.dumps(self.log.read_text()))
        if isinstance(answer, str):
            raise Refused(answer[:600])
        return answer


def program(name: str) -> Path:
    found = shutil.which(name)
    if not found:
        raise Refused(f"{name} is not on the PATH")
    return Path(found)


ENGINES: Mapping[str, Callable[[Path, ExitStack], Engine]] = {
    "sqlite": Sqlite, "odbc": SqliteThroughOdbc, "postgresql": Postgresql, "mariadb": Mariadb,
    "mariadb-modes": MariadbInOtherModes, "duckdb": Duckdb, "spark": Spark}

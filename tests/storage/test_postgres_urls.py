"""PostgreSQL as hosting companies hand it out."""

import shutil
import socket
import subprocess

import pytest
from sqlalchemy import text

from app.platform.errors import Unavailable
from app.platform.sql.database import Database
from arena.errors import Refused
from tests.support.ports import reserved_port
from tests.support.postgres import Postgres
from tests.support.servers import flambeau, wait_until


async def ask(url, sql, timeout_s=30):
    database = Database(url, timeout_s=timeout_s)
    await database.open()
    try:
        return await database.read(lambda connection: connection.scalar(text(sql)))
    finally:
        await database.close()


def test_the_command_takes_a_url_with_several_hosts_and_libpqs_options(postgres):
    options = (
        "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30"
        "&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=9000&gssencmode=disable"
        "&client_encoding=LATIN1&fallback_application_name=club&sslcompression=0"
    )
    with reserved_port() as closed:
        url = postgres.new_database().replace("@", f"@127.0.0.1:{closed},") + f"?{options}"
        assert postgres.psql(url, "SELECT 1") == "1"
        done = flambeau("user", "add", "Ann", "--database-url", url)
        assert done.returncode == 0, done.stderr
        assert postgres.psql(url, "SELECT id FROM users") == "ann"


async def test_options_are_read_as_psql_reads_them(postgres):
    name = postgres.new_database().rpartition("/")[2]
    url = f"postgres:///other?host=127.0.0.1&port={postgres.port}&user=flambeau&dbname={name}"
    url += "&application_name=a+b&options=-c%20work_mem%3D7MB&client_encoding=LATIN1"
    sql = "SELECT current_setting('application_name') || current_setting('work_mem')"
    assert await ask(url, sql) == postgres.psql(url, sql) == "a+b7MB"
    assert await ask(url, "SELECT 'Łódź'") == "Łódź"


async def test_a_silent_host_is_passed_over_after_connect_timeout(postgres):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = postgres.new_database().replace("@", f"@127.0.0.1:{silent.getsockname()[1]},")
        assert await ask(f"{url}?connect_timeout=2", "SELECT 1", timeout_s=3_600) == 1


@pytest.mark.parametrize(
    "option",
    ["connect_timeout=soon", "channel_binding=yes", "gssencmode=require", "sslmode=x", "nosuch=1"],
)
async def test_an_option_that_cannot_be_honoured_is_refused_by_name(postgres, option):
    url = postgres.new_database().replace("@", ":hunter2@")
    with pytest.raises(Refused, match=option.partition("=")[0]) as refusal:
        await ask(f"{url}?{option}", "SELECT 1")
    assert "hunter2" not in str(refusal.value)


async def test_required_channel_binding_accepts_only_a_server_with_a_trusted_certificate():
    with Postgres() as postgres:
        plain = postgres.new_database()
        url = f"{plain}?sslmode=require&channel_binding=require"
        certificate = make_certificate(postgres.data_dir)
        postgres.psql(plain, "ALTER SYSTEM SET ssl = on")
        postgres.psql(plain, "SELECT pg_reload_conf()")
        wait_until(lambda: postgres.psql(plain, "SHOW ssl") == "on", "TLS")
        with pytest.raises(Refused, match=r"not trusted.*channel_binding.*sslrootcert"):
            await ask(url, "SELECT 1")
        is_tls = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        assert await ask(f"{url}&sslrootcert={certificate}", is_tls) is True


def make_certificate(folder):
    words = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=club"
    words += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *words.split()], cwd=folder, check=True, capture_output=True)
    shutil.chown(folder / "server.key", folder.stat().st_uid)
    return folder / "server.crt"


async def test_connections_to_a_server_that_became_read_only_are_not_kept(postgres):
    url = postgres.new_database()
    await ask(url, "SELECT 1")
    alter = f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only ="
    other, database = postgres.new_database(), Database(url, timeout_s=30)
    postgres.psql(other, f"{alter} on")
    await database.open()
    postgres.psql(other, f"{alter} off")

    def work(connection):
        return connection.execute(text("DELETE FROM credentials")).rowcount

    with pytest.raises(Unavailable):
        await database.write(work)
    assert await database.write(work) == 0
    await database.close()


def test_a_database_that_cannot_spell_every_name_is_refused_untouched(postgres, tmp_path):
    url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    done = flambeau("serve", "--port=0", "--data-dir", tmp_path, "--database-url", url)
    assert done.returncode == 1 and "encoding is LATIN1" in done.stderr
    assert postgres.psql(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == "0"


async def test_a_database_that_converts_nothing_keeps_any_name(postgres):
    url = postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")
    assert await ask(url, "SELECT 'Łódź'") == "Łódź"

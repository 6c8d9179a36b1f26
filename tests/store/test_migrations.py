import sys
from types import SimpleNamespace

from archive.store import Store, prepare, schema


def test_a_missing_migration_runs_once_even_if_a_later_one_has_run(folder, samples, monkeypatch):
    for name in ("m999_late", "m998_early"):
        script = f"CREATE TABLE {name} (a);\nINSERT INTO {name} VALUES (1);\n"
        module = SimpleNamespace(migrate=lambda db, script=script: db.run_script(script))
        monkeypatch.setitem(sys.modules, f"{schema.__name__}.{name}", module)
        monkeypatch.setattr(schema, "MIGRATIONS", sorted([*schema.MIGRATIONS, name]))
        prepare(folder, samples=samples)
    with Store(folder) as store:
        assert store.db.value("SELECT count(*) FROM m999_late, m998_early") == 1

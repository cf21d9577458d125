from app.features.accounts.users import insert_users, update_user
from app.features.series import store
from app.features.series.series import Series
from app.platform.identity.user import NewUser


async def test_a_refused_series_waits_while_its_creator_is_shut_out(database):
    def work(connection):
        insert_users(connection, [NewUser("Ann")], 0)
        store.save(connection, Series("abcd1234", "ann", frozenset(), 0, {}, due_ms=5))
        update_user(connection, "ann", banned=True)
        assert store.due(connection, 10) == ["abcd1234"]
        store.set_due(connection, "abcd1234", 5, "refused")
        assert store.due(connection, 10) == []
        update_user(connection, "ann", banned=False, suspended_until_ms=20)
        assert (store.due(connection, 10), store.due(connection, 20)) == ([], ["abcd1234"])

    await database.write(work)

import asyncio
import gc
import weakref

from app.platform.tasks import Tasks, repeat


class Duty:
    async def step(self):
        pass


async def test_a_stopped_duty_is_freed_without_a_collection():
    background, duty = Tasks(), Duty()
    is_held = weakref.ref(duty)
    background.spawn(repeat(duty.step, 1))
    del duty
    await asyncio.sleep(0)
    gc.disable()
    try:
        await background.stop()
        await asyncio.sleep(0)
        assert is_held() is None
    finally:
        gc.enable()

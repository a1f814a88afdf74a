import asyncio

from gorbclub.form_queue import FormQueue


async def test_forms_take_turns_in_order_and_pages_never_wait_for_them():
    begun, may_end = [], asyncio.Event()

    async def site(scope, receive, send):
        begun.append(scope["path"])
        await may_end.wait()
        raise RuntimeError("a form that fails must give up its turn too")

    queue = FormQueue(site)
    requests = [{"method": "POST", "path": n} for n in range(6)] + [{"method": "GET", "path": "/"}]
    answers = asyncio.gather(
        *(queue(each, None, None) for each in requests), return_exceptions=True
    )
    await asyncio.sleep(0)
    assert begun == [0, 1, 2, 3, "/"]
    may_end.set()
    await answers
    assert begun[5:] == [4, 5]

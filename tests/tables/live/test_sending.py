import asyncio

from tables.live.sending import Turns


def test_turns_are_taken_in_order_and_one_that_waits_holds_up_no_other():
    async def run():
        turns, taken, unstuck, all_done = Turns(), [], asyncio.Event(), asyncio.Event()

        def turn(number):
            async def take():
                if number in (1, 2):
                    await unstuck.wait()
                taken.append(number)
                if number == 4:
                    unstuck.set()
                if len(taken) == 5:
                    all_done.set()

            return take

        for number in range(5):
            turns.add(turn(number))
        await asyncio.wait_for(all_done.wait(), 10)
        return taken

    assert asyncio.run(run()) == [0, 3, 4, 1, 2]


def test_a_crowd_that_goes_a_few_at_once_lets_another_in_between():
    async def run():
        crowd, room, taken = Turns(at_once=2), Turns(), []

        async def take(who):
            taken.append(who)

        for number in range(5):
            crowd.add(lambda number=number: take(number))
        room.add(lambda: take("tablet"))
        while len(taken) < 6:
            await asyncio.sleep(0)
        return taken

    assert asyncio.run(asyncio.wait_for(run(), 10)) == [0, 1, "tablet", 2, 3, 4]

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

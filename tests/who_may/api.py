"""The kinds of program, and which may use each operation of the API."""

DIRECT = {"director"}
HOST = DIRECT | {"host"}
FLOOR = HOST | {"floor", "floor here and next door"}
DESK = FLOOR | {"desk"}
WATCH = DESK | {"observer"}
ELSEWHERE = {"director next door", "host next door", "rival director", "sample director"}
ANY_TOKEN = WATCH | ELSEWHERE
NO_TOKEN = {"stranger", "garbage", "revoked director", "stored digest", "director's cookies"}
ANYBODY = ANY_TOKEN | NO_TOKEN

GROUPS = [
    (ANYBODY, "get_venue list_schedule list_cash_lists get_festival list_festival_schedule"),
    (ANYBODY, "get_event get_clock get_structure list_seats get_leaders list_waitlist get_prizes list_results"),
    (ANYBODY, "list_days list_bags list_through get_league list_periods list_standings"),
    (ANY_TOKEN, "get_token"),
    (WATCH, "list_events get_event_details get_floor list_tables list_log list_entries get_entry"),
    (WATCH, "list_payments get_payment list_payouts get_report list_winnings list_cash_days get_cash_report"),
    (DESK, "add_entry check_in cancel_entry rename_entry find_names undo"),
    (DESK, "take_payment sell_chips refund_entry pay_out"),
    (DESK - {"host"}, "list_players add_player get_player edit_player"),
    (FLOOR, "open_entry close_entry draw_seats announce finish_event finish_by_chips award_seats"),
    (FLOOR, "start_clock pause_clock resume_clock add_time take_time jump_clock"),
    (FLOOR, "call_hand_for_hand end_hand_for_hand decline_hand_for_hand"),
    (FLOOR, "record_bust credit_knockout reinstate_entry count_chips correct_stacks"),
    (FLOOR, "accept_suggestion dismiss_suggestion restore_suggestion set_button next_hand move_entry seat_entry"),
    (HOST, "list_rulebooks create_event edit_event cancel_event"),
]
OPERATIONS = {name: allowed for allowed, names in GROUPS for name in names.split()}

"""Every code that the API can refuse with, and its status. docs/api.md says what each means."""

from http import HTTPStatus

from games.rules.hand import Fault

_BY_STATUS = {
    HTTPStatus.BAD_REQUEST: """
        malformed invalid empty too_long
        wrong_chairs bad_places bad_stacks does_not_add_up some_tricks
    """,
    HTTPStatus.UNAUTHORIZED: "sign_in bad_token",
    HTTPStatus.FORBIDDEN: "members_only csrf_failed suspended",
    HTTPStatus.NOT_FOUND: "not_found",
    HTTPStatus.METHOD_NOT_ALLOWED: "method_not_allowed",
    HTTPStatus.NOT_ACCEPTABLE: "not_acceptable",
    HTTPStatus.CONFLICT: f"""
        key_reused id_reused not_enough_chips
        entries_closed full no_check_in not_entered not_running removed called
        programs_barred people_only
        not_seated stale not_your_turn paused replaced {" ".join(Fault)}
        not_casual table_closed table_full chair_taken seated_elsewhere no_rematch
        no_practice practice_full experts_busy not_your_bot not_collecting already_contributed
        takes_no_result not_at_the_table own_result disputed result_changed result_is_final
        hushed in_play
        no_hints not_your_hand nothing_to_review
    """,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "too_large",
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE: "unsupported_media_type",
    HTTPStatus.TOO_MANY_REQUESTS: "throttled too_fast too_many_reviews coach_busy",
    HTTPStatus.INTERNAL_SERVER_ERROR: "server_error",
}

STATUSES = {code: status for status, codes in _BY_STATUS.items() for code in codes.split()}

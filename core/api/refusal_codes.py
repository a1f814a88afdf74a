"""Every code that the API can refuse with, and its HTTP status.

A service refuses with `raise Refusal("code", message)`, so a search for the quoted code finds its
source. If the API can reach a new one, list it here, explain it under "Errors" in
docs/programs/api.md and regenerate docs/openapi.yaml. Tests check all three.
"""

from http import HTTPStatus

_BY_STATUS: dict[HTTPStatus, tuple[str, ...]] = {
    HTTPStatus.BAD_REQUEST: (
        "malformed",
        "invalid",
        "message_empty",
        "message_too_long",
        "wrong_chairs",
        "bad_places",
        "bad_stacks",
        "does_not_add_up",
        "tricks_incomplete",
    ),
    HTTPStatus.UNAUTHORIZED: ("not_signed_in", "bad_token", "members_only"),
    HTTPStatus.FORBIDDEN: ("csrf_failed", "suspended", "let_in_lately"),
    HTTPStatus.NOT_FOUND: ("not_found",),
    HTTPStatus.METHOD_NOT_ALLOWED: ("method_not_allowed",),
    HTTPStatus.NOT_ACCEPTABLE: ("not_acceptable",),
    HTTPStatus.CONFLICT: (
        "key_reused",
        "id_reused",
        "not_enough_chips",
        # Changing one's name
        "name_taken",
        "playing",
        # Tournaments
        "entries_closed",
        "tournament_full",
        "check_in_closed",
        "not_entered",
        "not_running",
        "removed",
        "already_called",
        "programs_barred",
        # Moves
        "not_seated",
        "stale",
        "not_your_turn",
        "paused",
        "replaced",
        # Moves against the rules: the values of `games.rules.hand.Fault`
        "hand_over",
        "wrong_phase",
        "card_not_held",
        "must_follow_suit",
        "must_play_trump",
        # Fair deals
        "not_collecting",
        "already_contributed",
        # Casual tables and practice
        "not_casual",
        "not_practice",
        "table_closed",
        "table_full",
        "chair_taken",
        "seated_elsewhere",
        "no_rematch",
        "no_practice",
        "practice_full",
        "experts_busy",
        "not_host",
        "not_your_bot",
        # Invitations to a table
        "not_invitable",
        "in_a_game",
        "invitation_over",
        # Results entered in person
        "result_not_taken",
        "own_result",
        "disputed",
        "result_changed",
        "result_is_final",
        # Chat
        "chat_closed",
        "chat_closed_in_play",
        # The coach
        "no_hints",
        "not_your_hand",
        "nothing_to_review",
    ),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("too_large",),
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE: ("unsupported_media_type",),
    HTTPStatus.TOO_MANY_REQUESTS: ("too_fast", "coach_busy"),
    HTTPStatus.INTERNAL_SERVER_ERROR: ("server_error",),
}

STATUS_BY_CODE = {code: status for status, codes in _BY_STATUS.items() for code in codes}

openapi: 3.0.3
info:
  title: gorbclub
  version: '1'
  description: Whatever a member or a spectator can do on the site, a program can
    do here with a personal token. Every refusal has a stable `code`. New keys, codes
    and listed values may appear in an answer. `docs/programs/api.md` in the source
    is the guide, and `docs/programs/sockets.md` describes the sockets.
paths:
  /api/v1/club/:
    get:
      operationId: club_retrieve
      summary: The club's settings, and the table most worth watching
      tags:
      - club
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/hall-of-fame/:
    get:
      operationId: hall_of_fame_retrieve
      summary: The champions of past seasons, and the first three places of each all-time
        record
      tags:
      - hall-of-fame
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HallOfFame'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/lobby/chat/:
    get:
      operationId: lobby_chat_retrieve
      summary: The chat, as you may see it
      tags:
      - lobby
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: lobby_chat_create
      summary: Send a message or a quick reaction to the chat
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - lobby
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLineRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/lobby/chat/{line_id}/report/:
    post:
      operationId: lobby_chat_report_create
      summary: Report a message to the organizers
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: line_id
        schema:
          type: integer
        required: true
      tags:
      - lobby
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/matches/{id}/:
    get:
      operationId: matches_retrieve
      summary: A match that is played in person
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - matches
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/matches/{id}/result/:
    post:
      operationId: matches_result_create
      description: |-
        If another player has entered one, the same result confirms it and a different one disputes
        it.
      summary: Enter a match's result
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - matches
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewResultRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/matches/{id}/result/{scorecard_id}/confirm/:
    post:
      operationId: matches_result_confirm_create
      summary: Confirm a result
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: scorecard_id
        schema:
          type: integer
        required: true
      tags:
      - matches
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/matches/{id}/result/{scorecard_id}/dispute/:
    post:
      operationId: matches_result_dispute_create
      summary: Dispute a result
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: scorecard_id
        schema:
          type: integer
        required: true
      tags:
      - matches
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/:
    get:
      operationId: me_retrieve
      summary: You, your wallet and your settings
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    patch:
      operationId: me_partial_update
      summary: Change the settings that are sent
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSettingsRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/calendar/:
    get:
      operationId: me_calendar_retrieve
      summary: Your own address for the club's calendar
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: me_calendar_create
      summary: Replace your calendar's address. The old one stops working
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/daily-chips/:
    post:
      operationId: me_daily_chips_create
      summary: Take the daily top-up, if you are short of chips. A visit to the lobby
        does the same
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DailyChips'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/data/:
    get:
      operationId: me_data_retrieve
      summary: 'Everything that the club keeps about you: the file that the site offers'
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/devices/:
    get:
      operationId: me_devices_list
      summary: The devices that take your pushes, the latest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeviceList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/devices/{id}/:
    delete:
      operationId: me_devices_destroy
      summary: Stop pushes to a device. If it is still signed in, a later visit subscribes
        it again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/invitations/:
    get:
      operationId: me_invitations_retrieve
      summary: The invitations from you and to you that still stand. None shows during
        a game
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableInvitations'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: me_invitations_create
      description: If they have already invited you, this accepts their invitation.
      summary: Invite a member to your casual table, or to a new, unlisted one that
        is just for fun
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTableInvitationRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/invitations/{id}/accept/:
    post:
      operationId: me_invitations_accept_create
      summary: Sit down. A table at which you wait alone, or play with bots for fun,
        is closed
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/invitations/{id}/decline/:
    post:
      operationId: me_invitations_decline_create
      summary: Decline, which the sender is shown. The answer lists your remaining
        invitations
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableInvitations'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/luck/:
    get:
      operationId: me_luck_retrieve
      summary: Your results, split into luck and skill
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Luck'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: me_luck_create
      summary: Have your latest hands reviewed and counted
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Luck'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/mutes/:
    get:
      operationId: me_mutes_list
      summary: The members whom you have muted, in every chat
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMuteList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: me_mutes_create
      summary: Mute a member. They are not told
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMuteRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/mutes/{player_id}/:
    delete:
      operationId: me_mutes_destroy
      summary: Unmute a member
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: player_id
        schema:
          type: integer
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/notices/:
    get:
      operationId: me_notices_list
      summary: Your notices, the latest first. Listing them does not mark them as
        read
      parameters:
      - in: query
        name: kind
        schema:
          type: string
          enum:
          - announced
          - answered
          - applied
          - approved
          - backup_failed
          - books_disagree
          - called
          - called_up
          - cancelled
          - check_in_open
          - claimed
          - club_news
          - import_unfinished
          - labelled
          - left_out
          - link_used
          - mail_off
          - mail_set_up
          - merge_asked
          - merge_waits
          - merged
          - missed_round
          - moved
          - new_tournament
          - night_overdue
          - photo_removed
          - promoted
          - renamed
          - replaced
          - result
          - ruling
          - second_factor_removed
          - starting_soon
          - substitute_not_needed
          - taken_back
          - unlabelled
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: read
        schema:
          type: boolean
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedNoticeList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/notices/read/:
    post:
      operationId: me_notices_read_create
      summary: Mark a notice and all before it as read
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MarkReadRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/seat/:
    get:
      operationId: me_seat_retrieve
      summary: Where you are to play now
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnSeat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/me/statement/:
    get:
      operationId: me_statement_list
      summary: Every chip that came into or left your wallet, the latest first
      parameters:
      - in: query
        name: before
        schema:
          type: string
          format: date-time
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: reason
        schema:
          type: array
          items:
            type: string
            enum:
            - ante
            - buy_in
            - cash_out
            - correction
            - daily
            - deduction
            - grant
            - handover
            - merge
            - payout
            - penalty
            - prize
            - refund
            - reset
            - share
            - split
            - stacks
            - top_up
            - welcome
        explode: true
        style: form
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedStatementLineList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/members/:
    get:
      operationId: members_list
      summary: The club's people, by name. Visitors get only those who have signed
        in or played
      parameters:
      - in: query
        name: name
        schema:
          type: string
        description: Part of the name, in any case.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedListedMemberList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/news/:
    get:
      operationId: news_list
      summary: The club's news, the latest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - news
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedNewsItemList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/play-now/:
    post:
      operationId: play_now_create
      summary: Sit down at a listed table that is just for fun, or else open one and
        wait there
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - play-now
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/players/:
    get:
      operationId: players_list
      summary: Everybody who has a profile, by name
      parameters:
      - in: query
        name: here
        schema:
          type: boolean
      - in: query
        name: kind
        schema:
          type: array
          items:
            type: string
            enum:
            - bot
            - guest
            - member
            - program
        explode: true
        style: form
      - in: query
        name: name
        schema:
          type: string
        description: Part of the name, in any case.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - players
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedPlayerList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/players/{id}/:
    get:
      operationId: players_retrieve
      summary: A player's profile
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - players
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/players/{id}/hands/:
    get:
      operationId: players_hands_list
      summary: A player's latest few hands. Only that player gets those of unlisted
        tables
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - players
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedHandSummaryList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/players/{id}/history/:
    get:
      operationId: players_history_retrieve
      summary: A player's chips and rating over time, the oldest point first
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - players
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/History'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/players/{id}/results/:
    get:
      operationId: players_results_list
      summary: A player's finished tournaments, the latest first
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - players
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTournamentResultList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/practice/:
    post:
      operationId: practice_create
      description: It needs a member. A guest is only a browser's session, so guests
        practise on the site.
      summary: Start a practice game against bots, in place of any that you left unfinished
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - practice
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPracticeRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/ratings/:
    get:
      operationId: ratings_list
      summary: The rating list, the highest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - ratings
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRatingRowList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/seasons/:
    get:
      operationId: seasons_list
      summary: The seasons, the latest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - seasons
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSeasonList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/seasons/{id}/:
    get:
      operationId: seasons_retrieve
      summary: One season
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - seasons
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/seasons/{id}/standings/:
    get:
      operationId: seasons_standings_list
      summary: A season's leaderboard, best first
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - seasons
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSeasonRowList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/:
    get:
      operationId: tables_list
      summary: The public tables that are open, the newest first
      parameters:
      - in: query
        name: has_room
        schema:
          type: boolean
      - in: query
        name: kind
        schema:
          type: string
          enum:
          - casual
          - match
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: tournament_id
        schema:
          type: integer
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedListedTableList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: tables_create
      summary: Open a casual table and buy in at its first chair
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTableRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/:
    get:
      operationId: tables_retrieve
      description: A seated player's request with a token also says that they are
        at the table.
      summary: The table as you may see it
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/add-bot/:
    post:
      operationId: tables_add_bot_create
      summary: Seat a house bot, and pay its buy-in
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBotRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/back/:
    post:
      operationId: tables_back_create
      summary: Take your seat back from the clock
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/chat/:
    get:
      operationId: tables_chat_retrieve
      summary: The chat, as you may see it
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: tables_chat_create
      summary: Send a message or a quick reaction to the chat
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLineRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/chat/{line_id}/report/:
    post:
      operationId: tables_chat_report_create
      summary: Report a message to the organizers
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: line_id
        schema:
          type: integer
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/contribute/:
    post:
      operationId: tables_contribute_create
      summary: Add to the next shuffle
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContributionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/hands/:
    get:
      operationId: tables_hands_list
      summary: A table's hands that may be shown, the latest first
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedHandSummaryList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/hands/{number}/record/:
    get:
      operationId: tables_hands_record_retrieve
      summary: A finished hand's record, with the proof of its deal
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandRecord'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/hands/{number}/replay/:
    get:
      operationId: tables_hands_replay_retrieve
      summary: A finished hand move by move, with every card open
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/hands/{number}/review/:
    get:
      operationId: tables_hands_review_retrieve
      summary: Your review of a hand, as far as it has got. There is none until you
        ask
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: tables_hands_review_create
      summary: Ask for a review of your play in a finished hand
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/hint/:
    get:
      operationId: tables_hint_retrieve
      summary: What your choices are worth, on your turn in a practice game and nowhere
        else
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: No hint can be given now.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/leave/:
    post:
      operationId: tables_leave_create
      summary: Take your stack back, once any hand of yours has ended
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/move/:
    post:
      operationId: tables_move_create
      summary: Play a card or call trump. The answer comes once it is committed
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveMade'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/my-chips/:
    get:
      operationId: tables_my_chips_retrieve
      summary: Your wallet, and what this casual table has won or cost you
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnChips'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/pay-in/:
    post:
      operationId: tables_pay_in_create
      summary: Pay a share of the carried bank, to be dealt in sooner
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/ready/:
    post:
      operationId: tables_ready_create
      summary: Skip the pause after a hand. It ends once every person there has sent
        this
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadyRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/rematch/:
    post:
      operationId: tables_rematch_create
      summary: Sit at a new table like this closed one. The answer is the new table's
        view
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/remove-bot/:
    post:
      operationId: tables_remove_bot_create
      summary: Send away a bot that you added
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BotChairRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/remove-guest/:
    post:
      operationId: tables_remove_guest_create
      summary: As the table's host, send a guest away. Links sent before then seat
        no more guests
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuestRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/set-speed/:
    post:
      operationId: tables_set_speed_create
      summary: Set how fast the bots play at your practice table, and at your next
        ones
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SpeedRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/sit/:
    post:
      operationId: tables_sit_create
      summary: Buy in at a casual table
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SitRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/sit-out/:
    post:
      operationId: tables_sit_out_create
      summary: Keep your chair, but be dealt out from the next hand
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/stakes/:
    get:
      operationId: tables_stakes_retrieve
      summary: Where the players at a tournament's table stand, and where they would
        end up
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Stakes'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/stay/:
    post:
      operationId: tables_stay_create
      summary: Be dealt in again, after sitting out or asking to leave
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tables/{code}/top-up/:
    post:
      operationId: tables_top_up_create
      summary: Refill your stack to the buy-in, as far as you can pay
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - tables
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableView'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/:
    get:
      operationId: tournaments_list
      summary: The club's tournaments, the latest start first
      parameters:
      - in: query
        name: before
        schema:
          type: string
          format: date-time
      - in: query
        name: entered
        schema:
          type: boolean
      - in: query
        name: format
        schema:
          type: string
          enum:
          - double-knockout
          - duplicate
          - knockout
          - round-robin
          - swiss
          - swiss-playoff
      - in: query
        name: imported
        schema:
          type: boolean
      - in: query
        name: in_person
        schema:
          type: boolean
      - in: query
        name: name
        schema:
          type: string
        description: Part of the name, in any case.
      - in: query
        name: order
        schema:
          type: string
          enum:
          - -starts_at
          - starts_at
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: programs_allowed
        schema:
          type: boolean
      - in: query
        name: series_id
        schema:
          type: integer
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: status
        schema:
          type: array
          items:
            type: string
            enum:
            - cancelled
            - finished
            - running
            - scheduled
        explode: true
        style: form
      - in: query
        name: waiting
        schema:
          type: boolean
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTournamentList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/:
    get:
      operationId: tournaments_retrieve
      summary: One tournament
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentDetail'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/announcements/:
    get:
      operationId: tournaments_announcements_list
      summary: The organizers' announcements, the latest first
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAnnouncementList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/back/:
    post:
      operationId: tournaments_back_create
      summary: Be seated again, after an absence or retiring
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/bracket/:
    get:
      operationId: tournaments_bracket_list
      summary: The tables of a tournament's bracket, by round. A format with no bracket
        has none
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedBracketTableList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/call/:
    post:
      operationId: tournaments_call_create
      summary: Call the organizer to your table. Each player has one call in a tournament
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCallRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/chat/:
    get:
      operationId: tournaments_chat_retrieve
      summary: The chat, as you may see it
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
    post:
      operationId: tournaments_chat_create
      summary: Send a message or a quick reaction to the chat
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLineRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/chat/{line_id}/report/:
    post:
      operationId: tournaments_chat_report_create
      summary: Report a message to the organizers
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: line_id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/check-in/:
    post:
      operationId: tournaments_check_in_create
      summary: Check in
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/entrants/:
    get:
      operationId: tournaments_entrants_list
      summary: Who has entered, the earliest first
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEntrantList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/entry/:
    get:
      operationId: tournaments_entry_retrieve
      summary: Where you stand in a tournament, and at which table
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/join/:
    post:
      operationId: tournaments_join_create
      summary: Enter and pay the buy-in, or join the waiting list
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/retire/:
    post:
      operationId: tournaments_retire_create
      summary: Leave after the start. The points and the buy-in stay
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/rounds/:
    get:
      operationId: tournaments_rounds_list
      summary: A tournament's rounds, in order
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRoundList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/rounds/{number}/tables/:
    get:
      operationId: tournaments_rounds_tables_list
      summary: The tables of one round, with their results
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRoundTableList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/rulings/:
    get:
      operationId: tournaments_rulings_list
      summary: The organizers' rulings, the earliest first
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRulingList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/standings/:
    get:
      operationId: tournaments_standings_list
      description: 'Always a plain list: of everybody, unless `page`, `page_size`
        or `player_id` narrows it.'
      summary: The standings, best first. Until the first result they are in seed
        order
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: page
        schema:
          type: integer
          minimum: 1
        description: Counted from 1.
      - in: query
        name: page_size
        schema:
          type: integer
          minimum: 1
        description: 50 by default, and at most 200.
      - in: query
        name: player_id
        schema:
          type: integer
          maximum: 1000000000000000000
          minimum: 1
          format: int64
        description: Only this player's row.
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          headers:
            X-Total-Count:
              schema:
                type: integer
              description: The number of rows on all pages.
              required: true
            Link:
              schema:
                type: string
              description: The next page's address, if any.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Standing'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/story/:
    get:
      operationId: tournaments_story_retrieve
      summary: Who won, and what was notable. Both lists are empty until the tournament
        has finished
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Story'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/waiting-list/:
    get:
      operationId: tournaments_waiting_list_list
      summary: Who is waiting for a place, in order
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWaitingListEntryList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
  /api/v1/tournaments/{id}/withdraw/:
    post:
      operationId: tournaments_withdraw_create
      summary: Leave before the start, with a refund
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A key of your choice, new for each write. A repeat is done only
          once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tournaments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnEntry'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body or a filter is wrong.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The route needs a token, or the token is wrong or was revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The CSRF check failed, or the account may not do this now.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The object or page does not exist, or may not be shown yet.
        '406':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: '`Accept` leaves out JSON.'
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request cannot be done now. `code` says why.
        '413':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is larger than the server accepts.
        '415':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The body is not JSON.
        '429':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
              required: true
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Too many requests.
        '500':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request may or may not have been done. Send it again.
components:
  schemas:
    Adjustment:
      type: object
      properties:
        kind:
          type: string
          x-extensible-enum:
          - points
          - result
          - void
          - disqualification
          - reversal
          description: 'So far one of: `points`, `result`, `void`, `disqualification`,
            `reversal`.'
        points:
          type: number
          format: double
        reason:
          type: string
      required:
      - kind
      - points
      - reason
    Announcement:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        text:
          type: string
      required:
      - at
      - id
      - text
    Average:
      type: object
      properties:
        mean:
          type: number
          format: double
        margin:
          type: number
          format: double
          nullable: true
          description: Two standard errors. Null while there are too few hands.
      required:
      - margin
      - mean
    BotChairRequest:
      type: object
      properties:
        chair:
          type: integer
          maximum: 6
          minimum: 0
          description: From 0, clockwise.
      required:
      - chair
      additionalProperties: false
    BracketChair:
      type: object
      properties:
        name:
          type: string
          description: The player's name, or where the player will come from.
        player:
          allOf:
          - $ref: '#/components/schemas/Player'
          nullable: true
        seed:
          type: integer
          nullable: true
        net:
          type: integer
          nullable: true
        goes_on:
          type: boolean
        out:
          type: boolean
        remarks:
          type: array
          items:
            type: string
      required:
      - goes_on
      - name
      - net
      - out
      - player
      - remarks
      - seed
    BracketSource:
      type: object
      description: A place at an earlier table. In round 0, `place` is a seed.
      properties:
        round:
          type: integer
        number:
          type: integer
        place:
          type: integer
      required:
      - number
      - place
      - round
    BracketTable:
      type: object
      properties:
        round:
          type: integer
        number:
          type: integer
        side:
          type: string
          x-extensible-enum:
          - main
          - lower
          - final
          - third_place
          - second_final
          description: 'So far one of: `main`, `lower`, `final`, `third_place`, `second_final`.'
        stage:
          type: string
          description: The round's name.
        provisional:
          type: boolean
          description: The bracket has yet to be drawn, and this is how it would be
            now.
        advancing:
          type: integer
          description: How many players go on.
        sources:
          type: array
          items:
            $ref: '#/components/schemas/BracketSource'
        table:
          type: string
          nullable: true
          description: The live table's code.
        shootout_table:
          type: string
          nullable: true
          description: The code of its shoot-out's table.
        playing:
          type: boolean
        remark:
          type: string
        chairs:
          type: array
          items:
            $ref: '#/components/schemas/BracketChair'
      required:
      - advancing
      - chairs
      - number
      - playing
      - provisional
      - remark
      - round
      - shootout_table
      - side
      - sources
      - stage
      - table
    Calendar:
      type: object
      properties:
        url:
          type: string
          description: An iCalendar feed that needs no token, even in a members-only
            club.
      required:
      - url
    Call:
      type: object
      properties:
        at:
          type: string
          format: date-time
        text:
          type: string
        answered_at:
          type: string
          format: date-time
          nullable: true
        answer:
          type: string
      required:
      - answer
      - answered_at
      - at
      - text
    CasualResult:
      type: object
      properties:
        player_id:
          type: integer
        name:
          type: string
        name_ru:
          type: string
          nullable: true
          description: A house bot's name in Russian. It is null for everybody else.
        avatar:
          type: string
          description: The address of a square picture, on this server. An SVG's fragment
            picks the face.
        bot:
          type: boolean
        level:
          type: string
          nullable: true
          description: 'A house bot''s level. A bot with none is a member''s program.
            So far one of: `random`, `greedy`, `expert`.'
          x-extensible-enum:
          - random
          - greedy
          - expert
          - null
        guest:
          type: boolean
          description: They have no account, and so no profile.
        backer_id:
          type: integer
          nullable: true
          description: For a bot, the player who paid its buy-in and got its stack.
        bought_in:
          type: integer
        stack:
          type: integer
      required:
      - avatar
      - backer_id
      - bot
      - bought_in
      - guest
      - level
      - name
      - name_ru
      - player_id
      - stack
    Chat:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ChatLine'
          description: The latest messages that you may see, the oldest first.
        player_id:
          type: integer
          nullable: true
          description: Your own id. Null for a visitor.
        playing:
          type: boolean
          description: You are in play here, so you see no spectators' messages.
        hushed:
          type: boolean
          description: The chat is closed to you while tables play the same deals.
        may_write:
          type: boolean
        muted:
          type: array
          items:
            $ref: '#/components/schemas/Mute'
        max_length:
          type: integer
      required:
      - hushed
      - lines
      - max_length
      - may_write
      - muted
      - player_id
      - playing
    ChatLine:
      type: object
      properties:
        id:
          type: integer
        player_id:
          type: integer
        name:
          type: string
        bot:
          type: boolean
        text:
          type: string
        reaction:
          type: string
          nullable: true
          description: 'A quick reaction. Its `text` is in English. So far one of:
            `good_luck`, `bravo`, `wow`, `oops`, `thanks`, `good_game`.'
          x-extensible-enum:
          - good_luck
          - bravo
          - wow
          - oops
          - thanks
          - good_game
          - null
        spectator:
          type: boolean
          description: A spectator wrote it, so those in play do not see it.
        reported:
          type: boolean
          description: You have reported it.
        withheld:
          type: boolean
          description: It is hidden from somebody who is still in play.
      required:
      - bot
      - id
      - name
      - player_id
      - reaction
      - reported
      - spectator
      - text
      - withheld
    Choice:
      type: object
      properties:
        action:
          type: string
        chips:
          type: number
          format: double
          description: The chips that it can be expected to win or lose in this hand.
        shortfall:
          type: number
          format: double
          description: How much worse it is than the best choice.
        noise:
          type: number
          format: double
          description: The standard error of the shortfall.
        mark:
          type: string
          x-extensible-enum:
          - best
          - fine
          - inaccuracy
          - mistake
          - blunder
          description: 'So far one of: `best`, `fine`, `inaccuracy`, `mistake`, `blunder`.'
      required:
      - action
      - chips
      - mark
      - noise
      - shortfall
    ChosenRulesRequest:
      type: object
      description: House rules. A key that is left out takes the club's value.
      properties:
        no_winner:
          enum:
          - carry
          - most_tricks
          type: string
          description: When nobody takes three, `most_tricks` lets a sole leader in
            tricks win.
        changer_gorb:
          enum:
          - half
          - whole
          type: string
          description: How much of the bank a changer's gorb takes.
        early_gorb:
          type: boolean
          description: A gorb in the first turned suit wins at the deal.
      additionalProperties: false
    Clock:
      type: object
      properties:
        turn_ms:
          type: integer
        time_bank_ms:
          type: integer
      required:
      - time_bank_ms
      - turn_ms
    Club:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
          description: Plain text, perhaps empty.
        venue:
          type: string
        contacts:
          type: string
        logo_path:
          type: string
          nullable: true
          description: Where on this site its WebP picture is.
        time_zone:
          type: string
        joining:
          type: string
          x-extensible-enum:
          - open
          - approval
          - invitation
          description: 'So far one of: `open`, `approval`, `invitation`.'
        members_only:
          type: boolean
        offers_practice:
          type: boolean
        welcome_chips:
          type: integer
        daily_chips:
          type: integer
        rules:
          allOf:
          - $ref: '#/components/schemas/HouseRules'
          description: What new tables and tournaments start from.
        rules_text:
          type: string
          description: The club's own paragraph on the rules page.
        featured_table:
          type: string
          nullable: true
          description: The code of the table on the “now playing” page.
      required:
      - contacts
      - daily_chips
      - description
      - featured_table
      - joining
      - logo_path
      - members_only
      - name
      - offers_practice
      - rules
      - rules_text
      - time_zone
      - venue
      - welcome_chips
    ClubRecord:
      type: object
      properties:
        kind:
          type: string
          x-extensible-enum:
          - wins
          - tournaments
          - winning_run
          - rating
          - bank
          - gorbs
          description: 'So far one of: `wins`, `tournaments`, `winning_run`, `rating`,
            `bank`, `gorbs`.'
        holders:
          type: array
          items:
            $ref: '#/components/schemas/RecordHolder'
        has_more:
          type: boolean
          description: Others share the last place that is listed.
      required:
      - has_more
      - holders
      - kind
    CoachReason:
      type: object
      description: A fact that the seat could know, in favour of the best choice.
      properties:
        code:
          type: string
          description: 'More may be added. So far one of: `forced`, `close`, `holds_gorb`,
            `longest_suit`, `price_of_change`, `more_trumps`, `third_trick`, `stops_third_trick`,
            `sure_trick`, `cheaper_trick`, `beats_the_table`, `lost_trick`, `holds_back`,
            `leaves_the_trick`, `empties_suit`, `top_of_suit`, `draws_trumps`, `saves_trump`,
            `harder_to_beat`, `sampling`.'
          x-extensible-enum:
          - forced
          - close
          - holds_gorb
          - longest_suit
          - price_of_change
          - more_trumps
          - third_trick
          - stops_third_trick
          - sure_trick
          - cheaper_trick
          - beats_the_table
          - lost_trick
          - holds_back
          - leaves_the_trick
          - empties_suit
          - top_of_suit
          - draws_trumps
          - saves_trump
          - harder_to_beat
          - sampling
        against:
          type: string
          nullable: true
          description: The choice that the best is compared with.
        text:
          type: string
          readOnly: true
          description: The reason as a sentence.
      required:
      - against
      - code
      - text
    ContributionRequest:
      type: object
      properties:
        commitment:
          type: string
          minLength: 1
          description: From the view's `next_deal`.
          pattern: ^[0-9a-f]{64}$
        randomness:
          type: string
          minLength: 1
          description: 32 random bytes, as 64 lower-case hex digits.
          pattern: ^[0-9a-f]{64}$
      required:
      - commitment
      - randomness
      additionalProperties: false
    DailyChips:
      type: object
      properties:
        added:
          type: integer
        chips:
          type: integer
          description: The chips in your wallet now.
      required:
      - added
      - chips
    DealScore:
      type: object
      properties:
        net:
          type: integer
        points:
          type: number
          format: double
          nullable: true
      required:
      - net
      - points
    Decision:
      type: object
      properties:
        step:
          type: integer
          description: How many moves had been made.
        trick:
          type: integer
          nullable: true
          description: Counted from 1. Null for the call on trump.
        played:
          type: string
        by_clock:
          type: boolean
        marked:
          type: boolean
          description: It was a real mistake, and yours.
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Choice'
          description: The best first.
        reason:
          $ref: '#/components/schemas/CoachReason'
      required:
      - by_clock
      - choices
      - marked
      - played
      - reason
      - step
      - trick
    Device:
      type: object
      properties:
        id:
          type: integer
        service:
          type: string
          description: The host of its browser's push service.
        made_at:
          type: string
          format: date-time
        renewed_at:
          type: string
          format: date-time
      required:
      - id
      - made_at
      - renewed_at
      - service
    Entrant:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        checked_in:
          type: boolean
        retired_at:
          type: string
          format: date-time
          nullable: true
        away:
          type: boolean
          description: Absent from a round, and not seated until they are back.
        disqualified:
          type: boolean
      required:
      - away
      - checked_in
      - disqualified
      - player
      - retired_at
    Error:
      type: object
      properties:
        code:
          type: string
          description: 'A stable code, for programs. So far one of: `malformed`, `invalid`,
            `message_empty`, `message_too_long`, `wrong_chairs`, `bad_places`, `bad_stacks`,
            `does_not_add_up`, `tricks_incomplete`, `not_signed_in`, `bad_token`,
            `members_only`, `csrf_failed`, `suspended`, `let_in_lately`, `not_found`,
            `method_not_allowed`, `not_acceptable`, `key_reused`, `id_reused`, `not_enough_chips`,
            `name_taken`, `playing`, `entries_closed`, `tournament_full`, `check_in_closed`,
            `not_entered`, `not_running`, `removed`, `already_called`, `programs_barred`,
            `not_seated`, `stale`, `not_your_turn`, `paused`, `replaced`, `hand_over`,
            `wrong_phase`, `card_not_held`, `must_follow_suit`, `must_play_trump`,
            `not_collecting`, `already_contributed`, `not_casual`, `not_practice`,
            `table_closed`, `table_full`, `chair_taken`, `seated_elsewhere`, `no_rematch`,
            `no_practice`, `practice_full`, `experts_busy`, `not_host`, `not_your_bot`,
            `not_invitable`, `in_a_game`, `invitation_over`, `result_not_taken`, `own_result`,
            `disputed`, `result_changed`, `result_is_final`, `chat_closed`, `chat_closed_in_play`,
            `no_hints`, `not_your_hand`, `nothing_to_review`, `too_large`, `unsupported_media_type`,
            `too_fast`, `coach_busy`, `server_error`.'
          x-extensible-enum:
          - malformed
          - invalid
          - message_empty
          - message_too_long
          - wrong_chairs
          - bad_places
          - bad_stacks
          - does_not_add_up
          - tricks_incomplete
          - not_signed_in
          - bad_token
          - members_only
          - csrf_failed
          - suspended
          - let_in_lately
          - not_found
          - method_not_allowed
          - not_acceptable
          - key_reused
          - id_reused
          - not_enough_chips
          - name_taken
          - playing
          - entries_closed
          - tournament_full
          - check_in_closed
          - not_entered
          - not_running
          - removed
          - already_called
          - programs_barred
          - not_seated
          - stale
          - not_your_turn
          - paused
          - replaced
          - hand_over
          - wrong_phase
          - card_not_held
          - must_follow_suit
          - must_play_trump
          - not_collecting
          - already_contributed
          - not_casual
          - not_practice
          - table_closed
          - table_full
          - chair_taken
          - seated_elsewhere
          - no_rematch
          - no_practice
          - practice_full
          - experts_busy
          - not_host
          - not_your_bot
          - not_invitable
          - in_a_game
          - invitation_over
          - result_not_taken
          - own_result
          - disputed
          - result_changed
          - result_is_final
          - chat_closed
          - chat_closed_in_play
          - no_hints
          - not_your_hand
          - nothing_to_review
          - too_large
          - unsupported_media_type
          - too_fast
          - coach_busy
          - server_error
        message:
          type: string
          description: An explanation, for people.
        fields:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: 'With `invalid`: the errors, by field.'
      required:
      - code
      - message
    GuestRequest:
      type: object
      properties:
        guest_id:
          type: integer
          minimum: 0
          description: The guest's `player_id`.
      required:
      - guest_id
      additionalProperties: false
    HallOfFame:
      type: object
      properties:
        seasons:
          type: array
          items:
            $ref: '#/components/schemas/Title'
        records:
          type: array
          items:
            $ref: '#/components/schemas/ClubRecord'
      required:
      - records
      - seasons
    HandOutcome:
      type: object
      properties:
        winner:
          type: integer
          nullable: true
        by:
          type: string
          nullable: true
          x-extensible-enum:
          - tricks
          - gorb
          - most_tricks
          - null
          description: 'So far one of: `tricks`, `gorb`, `most_tricks`.'
        shown:
          type: array
          items:
            type: string
          description: The cards of a gorb.
        payout:
          type: integer
        penalty:
          type: integer
        carried:
          type: integer
      required:
      - by
      - carried
      - payout
      - penalty
      - shown
      - winner
    HandRecord:
      type: object
      description: '`gorb-hand/1`, or `gorb-hand/2` under house rules. `gorbclub referee`
        reads both.'
      properties:
        format:
          type: string
        rules:
          allOf:
          - $ref: '#/components/schemas/HouseRules'
          description: Only in `gorb-hand/2`.
        dealer:
          type: integer
        ante:
          type: integer
        carried:
          type: integer
        stacks:
          type: array
          items:
            type: integer
        deck:
          type: array
          items:
            type: string
        actions:
          type: array
          items:
            type: string
        result:
          $ref: '#/components/schemas/Verdict'
        proof:
          allOf:
          - $ref: '#/components/schemas/Proof'
          nullable: true
      required:
      - actions
      - ante
      - carried
      - dealer
      - deck
      - format
      - proof
      - result
      - stacks
    HandSummary:
      type: object
      properties:
        table:
          type: string
          description: The table's code.
        number:
          type: integer
        dealt_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
        ante:
          type: integer
        carried:
          type: integer
          description: The bank before the antes.
        players:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          description: In the order of the seats.
        nets:
          type: array
          items:
            type: integer
          description: What each seat won or lost.
        result:
          $ref: '#/components/schemas/Verdict'
      required:
      - ante
      - carried
      - dealt_at
      - finished_at
      - nets
      - number
      - players
      - result
      - table
    HandView:
      type: object
      description: Players are identified by their chairs.
      properties:
        phase:
          type: string
          x-extensible-enum:
          - trump
          - tricks
          - over
          description: 'So far one of: `trump`, `tricks`, `over`.'
        dealer:
          type: integer
        turn:
          type: integer
          nullable: true
        turned:
          type: array
          items:
            type: string
          description: The card that named trump, and a second if it was changed.
        trump:
          type: string
          x-extensible-enum:
          - S
          - H
          - D
          - C
          description: 'So far one of: `S`, `H`, `D`, `C`.'
        changer:
          type: integer
          nullable: true
        to_ask:
          type: array
          items:
            type: integer
        kept:
          type: array
          items:
            type: integer
        stakes:
          type: integer
          description: The bank once the antes are in.
        carried:
          type: integer
        players:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        trick:
          type: array
          items:
            $ref: '#/components/schemas/Play'
        best:
          type: integer
          nullable: true
          description: Who is taking the trick so far.
        last_trick:
          allOf:
          - $ref: '#/components/schemas/TakenTrick'
          nullable: true
        result:
          allOf:
          - $ref: '#/components/schemas/HandOutcome'
          nullable: true
      required:
      - best
      - carried
      - changer
      - dealer
      - kept
      - last_trick
      - phase
      - players
      - result
      - stakes
      - to_ask
      - trick
      - trump
      - turn
      - turned
    HeadToHead:
      type: object
      properties:
        tables:
          allOf:
          - $ref: '#/components/schemas/HeadToHeadScore'
          description: Tournaments' tables that you shared, by place.
        past_events:
          allOf:
          - $ref: '#/components/schemas/HeadToHeadScore'
          description: Imported events, by final place.
        casual_hands:
          $ref: '#/components/schemas/HeadToHeadScore'
      required:
      - casual_hands
      - past_events
      - tables
    HeadToHeadScore:
      type: object
      properties:
        won:
          type: integer
          description: How often you did better.
        lost:
          type: integer
        level:
          type: integer
          description: You shared a place, or neither of you won the hand.
      required:
      - level
      - lost
      - won
    Hint:
      type: object
      properties:
        version:
          type: integer
          description: The table's version when the hint was asked for.
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Choice'
          description: The best first.
        reason:
          $ref: '#/components/schemas/CoachReason'
      required:
      - choices
      - reason
      - version
    History:
      type: object
      properties:
        chips:
          type: array
          items:
            $ref: '#/components/schemas/Point'
        rating:
          type: array
          items:
            $ref: '#/components/schemas/Point'
      required:
      - chips
      - rating
    Holding:
      type: object
      properties:
        chair:
          type: integer
        cards_held:
          type: integer
        tricks:
          type: integer
      required:
      - cards_held
      - chair
      - tricks
    HouseRules:
      type: object
      description: House rules, under the keys of the hand record.
      properties:
        no_winner:
          type: string
          description: 'When nobody takes three, `most_tricks` lets a sole leader
            in tricks win. So far one of: `carry`, `most_tricks`.'
          x-extensible-enum:
          - carry
          - most_tricks
        changer_gorb:
          type: string
          description: 'How much of the bank a changer''s gorb takes. So far one of:
            `half`, `whole`.'
          x-extensible-enum:
          - half
          - whole
        early_gorb:
          type: boolean
          description: A gorb in the first turned suit wins at the deal.
      required:
      - changer_gorb
      - early_gorb
      - no_winner
    ListedMember:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        organizer:
          type: boolean
        rating:
          allOf:
          - $ref: '#/components/schemas/Rating'
          nullable: true
        tournaments:
          type: integer
      required:
      - organizer
      - player
      - rating
      - tournaments
    ListedSeat:
      type: object
      properties:
        chair:
          type: integer
        player:
          $ref: '#/components/schemas/Player'
      required:
      - chair
      - player
    ListedTable:
      type: object
      properties:
        code:
          type: string
        kind:
          type: string
          description: 'A `match` is a tournament''s. So far one of: `casual`, `match`.'
          x-extensible-enum:
          - casual
          - match
        for_fun:
          type: boolean
          description: No club chips are at stake.
        tournament_id:
          type: integer
          nullable: true
        opened_at:
          type: string
          format: date-time
        chairs:
          type: integer
        ante:
          type: integer
        buy_in:
          type: integer
        rotations:
          type: integer
          nullable: true
        turn_seconds:
          type: integer
        time_bank_seconds:
          type: integer
        rules:
          $ref: '#/components/schemas/HouseRules'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/ListedSeat'
      required:
      - ante
      - buy_in
      - chairs
      - code
      - for_fun
      - kind
      - opened_at
      - rotations
      - rules
      - seats
      - time_bank_seconds
      - tournament_id
      - turn_seconds
    Luck:
      type: object
      properties:
        figures:
          allOf:
          - $ref: '#/components/schemas/LuckAndSkill'
          nullable: true
          description: Null until a hand has been counted.
        pending:
          allOf:
          - $ref: '#/components/schemas/Progress'
          nullable: true
          description: The progress of the batch being reviewed, if any.
      required:
      - figures
      - pending
    LuckAndSkill:
      type: object
      description: 'In antes a hand: `result` = `cards` + `choices` + `rest`.'
      properties:
        hands:
          type: integer
        result:
          $ref: '#/components/schemas/Average'
        cards:
          $ref: '#/components/schemas/Average'
        choices:
          $ref: '#/components/schemas/Average'
        rest:
          $ref: '#/components/schemas/Average'
        choices_earlier:
          allOf:
          - $ref: '#/components/schemas/Average'
          nullable: true
        choices_lately:
          allOf:
          - $ref: '#/components/schemas/Average'
          nullable: true
        splits:
          type: array
          items:
            $ref: '#/components/schemas/Split'
          description: Hand by hand, the oldest first.
      required:
      - cards
      - choices
      - choices_earlier
      - choices_lately
      - hands
      - rest
      - result
      - splits
    MarkReadRequest:
      type: object
      properties:
        up_to:
          type: integer
          maximum: 1000000000000000000
          minimum: 1
          format: int64
          description: The id of the latest notice that you have read.
      required:
      - up_to
      additionalProperties: false
    Match:
      type: object
      properties:
        id:
          type: integer
        tournament_id:
          type: integer
        round:
          type: integer
        number:
          type: integer
          description: The table's number.
        shootout:
          type: boolean
        hands:
          type: integer
          description: How many hands are to be played.
        stack:
          type: integer
          description: The chips handed to each player.
        chairs:
          type: array
          items:
            $ref: '#/components/schemas/MatchChair'
        finished:
          type: boolean
        status:
          type: string
          nullable: true
          description: 'The result''s status. Null unless you play at this table.
            So far one of: `outstanding`, `entered`, `disputed`, `final`.'
          x-extensible-enum:
          - outstanding
          - entered
          - disputed
          - final
          - null
        scorecards:
          type: array
          items:
            $ref: '#/components/schemas/Scorecard'
          description: The latest first. Only for those who play here.
      required:
      - chairs
      - finished
      - hands
      - id
      - number
      - round
      - scorecards
      - shootout
      - stack
      - status
      - tournament_id
    MatchChair:
      type: object
      properties:
        chair:
          type: integer
          description: From 0, clockwise. The printed sheets count from 1.
        player:
          $ref: '#/components/schemas/Player'
        deals_first:
          type: boolean
      required:
      - chair
      - deals_first
      - player
    Me:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        role:
          type: string
          x-extensible-enum:
          - member
          - organizer
          description: 'So far one of: `member`, `organizer`.'
        full_name:
          type: string
        email:
          type: string
        email_confirmed:
          type: boolean
          description: Emails are sent only once `email` is confirmed on the site.
        email_to_confirm:
          type: string
          description: The address that waits to be confirmed. Empty if there is none.
        joined_at:
          type: string
          format: date-time
        language:
          type: string
          x-extensible-enum:
          - en
          - ru
          - ''
          description: 'So far one of: `en`, `ru`.'
        email_topics:
          type: array
          items:
            type: string
            x-extensible-enum:
            - reminders
            - tables
            - turns
            - changes
            - places
            - results
            - news
            - invitations
            - play_now
            - desk
            description: 'So far one of: `reminders`, `tables`, `turns`, `changes`,
              `places`, `results`, `news`, `invitations`, `play_now`, `desk`.'
        push_topics:
          type: array
          items:
            type: string
            x-extensible-enum:
            - reminders
            - tables
            - turns
            - changes
            - places
            - results
            - news
            - invitations
            - play_now
            - desk
            description: 'So far one of: `reminders`, `tables`, `turns`, `changes`,
              `places`, `results`, `news`, `invitations`, `play_now`, `desk`.'
        quiet_hours:
          allOf:
          - $ref: '#/components/schemas/QuietHours'
          nullable: true
        chips:
          type: integer
          description: The chips in your wallet.
        unread_notices:
          type: integer
        tournament_ids:
          type: array
          items:
            type: integer
          description: Unfinished tournaments that you have entered and not retired
            from.
        to_check_in:
          type: array
          items:
            type: integer
          description: Tournaments that will leave you out unless you check in.
        absent_from:
          type: array
          items:
            type: integer
          description: Tournaments that will not seat you until you are back.
      required:
      - absent_from
      - chips
      - email
      - email_confirmed
      - email_to_confirm
      - email_topics
      - full_name
      - joined_at
      - language
      - player
      - push_topics
      - quiet_hours
      - role
      - to_check_in
      - tournament_ids
      - unread_notices
    Medalist:
      type: object
      properties:
        place:
          type: integer
        shared:
          type: boolean
          description: Somebody else has the same place.
        player:
          $ref: '#/components/schemas/Player'
        prize:
          type: integer
      required:
      - place
      - player
      - prize
      - shared
    Moment:
      type: object
      properties:
        type:
          type: string
          x-extensible-enum:
          - biggest_bank
          - gorb
          - climb
          - sweep
          description: 'So far one of: `biggest_bank`, `gorb`, `climb`, `sweep`.'
        player:
          $ref: '#/components/schemas/Player'
        round:
          type: integer
          nullable: true
          description: The hand's round, or the round after which a `climb` began.
            0 is the seeding.
        table:
          type: string
          nullable: true
          description: The code of the hand's table.
        hand:
          type: integer
          nullable: true
          description: The hand's number at that table.
        chips:
          type: integer
          nullable: true
          description: What the hand's winner took from the bank.
        from_place:
          type: integer
          nullable: true
          description: For a `climb`.
        to_place:
          type: integer
          nullable: true
          description: For a `climb`.
        tables_won:
          type: integer
          nullable: true
          description: For a `sweep`, which is all of them.
      required:
      - chips
      - from_place
      - hand
      - player
      - round
      - table
      - tables_won
      - to_place
      - type
    MoveMade:
      type: object
      properties:
        version:
          type: integer
          description: The table's version just after the move.
      required:
      - version
    MoveRequest:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          description: An id of your choice, new for each command. A repeat is done
            only once.
          maxLength: 64
        version:
          type: integer
          minimum: 0
          description: That of the view that you are answering.
        action:
          enum:
          - keep
          - change
          - 6S
          - 7S
          - 8S
          - 9S
          - 10S
          - JS
          - QS
          - KS
          - AS
          - 6H
          - 7H
          - 8H
          - 9H
          - 10H
          - JH
          - QH
          - KH
          - AH
          - 6D
          - 7D
          - 8D
          - 9D
          - 10D
          - JD
          - QD
          - KD
          - AD
          - 6C
          - 7C
          - 8C
          - 9C
          - 10C
          - JC
          - QC
          - KC
          - AC
          type: string
      required:
      - action
      - id
      - version
      additionalProperties: false
    Mute:
      type: object
      properties:
        player_id:
          type: integer
        name:
          type: string
      required:
      - name
      - player_id
    NewBotRequest:
      type: object
      properties:
        level:
          enum:
          - random
          - greedy
          - expert
          type: string
        chair:
          type: integer
          maximum: 6
          minimum: 0
          description: From 0, clockwise.
      required:
      - chair
      - level
      additionalProperties: false
    NewCallRequest:
      type: object
      properties:
        text:
          type: string
          default: ''
          description: What is wrong.
          maxLength: 200
      additionalProperties: false
    NewLineRequest:
      type: object
      properties:
        text:
          type: string
          maxLength: 4096
        reaction:
          enum:
          - good_luck
          - bravo
          - wow
          - oops
          - thanks
          - good_game
          type: string
          description: Send this in place of `text`.
        id:
          type: string
          minLength: 1
          description: An id of your choice, new for each command. A repeat is done
            only once.
          maxLength: 64
      additionalProperties: false
    NewMuteRequest:
      type: object
      properties:
        player_id:
          type: integer
          maximum: 1000000000000000000
          minimum: 1
          format: int64
      required:
      - player_id
      additionalProperties: false
    NewPracticeRequest:
      type: object
      description: A field that is left out is the same as in your last practice game.
      properties:
        level:
          enum:
          - random
          - greedy
          - expert
          type: string
        bots:
          type: integer
          maximum: 6
          minimum: 1
        speed:
          enum:
          - normal
          - fast
          type: string
      additionalProperties: false
    NewResultRequest:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ResultLineRequest'
          description: One for each chair, in order.
        bank:
          type: integer
          maximum: 7000000
          minimum: 0
          nullable: true
          description: The chips left on the table, even if 0. Null makes it a result
            by places.
      required:
      - lines
      additionalProperties: false
    NewTableInvitationRequest:
      type: object
      properties:
        player_id:
          type: integer
          maximum: 1000000000000000000
          minimum: 1
          format: int64
      required:
      - player_id
      additionalProperties: false
    NewTableRequest:
      type: object
      properties:
        chairs:
          type: integer
          maximum: 7
          minimum: 2
          default: 4
        ante:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 5
        buy_in:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 100
          description: At least five antes.
        pace:
          enum:
          - quick
          - normal
          - slow
          type: string
          default: normal
          description: 8, 15 or 45 seconds a turn.
        rotations:
          enum:
          - 1
          - 2
          - 4
          - null
          type: integer
          nullable: true
          description: Null plays until everybody leaves.
        listed:
          type: boolean
          default: true
          description: False keeps the table out of every list.
        for_fun:
          type: boolean
          default: false
          description: True hands out free stacks, touches no wallet and allows guests.
        rules:
          $ref: '#/components/schemas/ChosenRulesRequest'
      additionalProperties: false
    NewsItem:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        text:
          type: string
          description: Plain text.
      required:
      - at
      - id
      - text
    NextDeal:
      type: object
      properties:
        commitment:
          type: string
          nullable: true
          description: The hash of the server's seed.
        whole_round:
          type: boolean
          description: It covers every deal of a round of duplicate.
        collecting:
          type: boolean
          description: Players can still contribute to it.
        restored_at:
          type: string
          nullable: true
          description: When a restore from a backup last gave the table fresh seeds.
      required:
      - collecting
      - commitment
      - restored_at
      - whole_round
    Notice:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        kind:
          type: string
          x-extensible-enum:
          - announced
          - answered
          - applied
          - approved
          - backup_failed
          - books_disagree
          - called
          - called_up
          - cancelled
          - check_in_open
          - claimed
          - club_news
          - import_unfinished
          - labelled
          - left_out
          - link_used
          - mail_off
          - mail_set_up
          - merge_asked
          - merge_waits
          - merged
          - missed_round
          - moved
          - new_tournament
          - night_overdue
          - photo_removed
          - promoted
          - renamed
          - replaced
          - result
          - ruling
          - second_factor_removed
          - starting_soon
          - substitute_not_needed
          - taken_back
          - unlabelled
          description: 'So far one of: `announced`, `answered`, `applied`, `approved`,
            `backup_failed`, `books_disagree`, `called`, `called_up`, `cancelled`,
            `check_in_open`, `claimed`, `club_news`, `import_unfinished`, `labelled`,
            `left_out`, `link_used`, `mail_off`, `mail_set_up`, `merge_asked`, `merge_waits`,
            `merged`, `missed_round`, `moved`, `new_tournament`, `night_overdue`,
            `photo_removed`, `promoted`, `renamed`, `replaced`, `result`, `ruling`,
            `second_factor_removed`, `starting_soon`, `substitute_not_needed`, `taken_back`,
            `unlabelled`.'
        text:
          type: string
        url:
          type: string
          description: The path of the page that it is about.
        read:
          type: boolean
      required:
      - at
      - id
      - kind
      - read
      - text
      - url
    OwnChips:
      type: object
      properties:
        wallet:
          type: integer
          description: The chips in your wallet, which a top-up can draw on.
        net:
          type: integer
          nullable: true
          description: Won or lost over your stays that have ended. Null if none has.
        bots_net:
          type: integer
          nullable: true
          description: The same for the bots that you paid for.
      required:
      - bots_net
      - net
      - wallet
    OwnEntry:
      type: object
      properties:
        tournament_id:
          type: integer
        status:
          type: string
          description: 'The tournament''s status. So far one of: `scheduled`, `running`,
            `finished`, `cancelled`.'
          x-extensible-enum:
          - scheduled
          - running
          - finished
          - cancelled
        entered:
          type: boolean
        waiting_list_place:
          type: integer
          nullable: true
          description: Counted from 1.
        checked_in:
          type: boolean
        must_check_in:
          type: boolean
          description: Check-in is open, and without it you will be left out.
        situation:
          type: string
          nullable: true
          description: 'Null unless you have an entry and the tournament is running.
            So far one of: `disqualified`, `removed`, `retired`, `playing`, `away`,
            `reserve`, `out`, `not_in_bracket`, `elsewhere`, `bye`, `not_seated`,
            `waiting`.'
          x-extensible-enum:
          - disqualified
          - removed
          - retired
          - playing
          - away
          - reserve
          - out
          - not_in_bracket
          - elsewhere
          - bye
          - not_seated
          - waiting
          - null
        table:
          type: string
          nullable: true
          description: The code of the tournament's table where you have a seat now.
        match_id:
          type: integer
          nullable: true
          description: In person, the match that you are to play now.
        place:
          type: integer
          nullable: true
          description: Null until the tournament has finished.
        prize:
          type: integer
        call:
          allOf:
          - $ref: '#/components/schemas/Call'
          nullable: true
          description: Your call for the organizer.
      required:
      - call
      - checked_in
      - entered
      - match_id
      - must_check_in
      - place
      - prize
      - situation
      - status
      - table
      - tournament_id
      - waiting_list_place
    OwnSeat:
      type: object
      properties:
        table:
          type: string
          nullable: true
          description: The code of the table where you have a seat.
        tournament_id:
          type: integer
          nullable: true
          description: The tournament that seated you there.
        practice:
          type: string
          nullable: true
          description: The code of your unfinished practice table.
      required:
      - practice
      - table
      - tournament_id
    OwnView:
      type: object
      properties:
        chair:
          type: integer
        cards:
          type: array
          items:
            type: string
        legal:
          type: array
          items:
            type: string
          description: The actions open to you. Empty unless it is your turn.
        bought_in:
          type: integer
          description: At a casual table, the buy-in and top-ups of this stay.
        tops_up:
          type: boolean
        pays_in:
          type: boolean
      required:
      - bought_in
      - cards
      - chair
      - legal
      - pays_in
      - tops_up
    PaginatedAnnouncementList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Announcement'
    PaginatedBracketTableList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/BracketTable'
    PaginatedDeviceList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Device'
    PaginatedEntrantList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Entrant'
    PaginatedHandSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/HandSummary'
    PaginatedListedMemberList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListedMember'
    PaginatedListedTableList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListedTable'
    PaginatedMuteList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Mute'
    PaginatedNewsItemList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/NewsItem'
    PaginatedNoticeList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
    PaginatedPlayerList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Player'
    PaginatedRatingRowList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/RatingRow'
    PaginatedRoundList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Round'
    PaginatedRoundTableList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/RoundTable'
    PaginatedRulingList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Ruling'
    PaginatedSeasonList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Season'
    PaginatedSeasonRowList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/SeasonRow'
    PaginatedStatementLineList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/StatementLine'
    PaginatedTournamentList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
    PaginatedTournamentResultList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/TournamentResult'
    PaginatedWaitingListEntryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/WaitingListEntry'
    PatchedSettingsRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Your name at the table, which you also sign in with.
          maxLength: 24
        face:
          enum:
          - fox
          - bear
          - hare
          - owl
          - frog
          - cat
          - rooster
          - wolf
          - hedgehog
          - goldfish
          - horse
          - mouse
          - swan
          - raven
          - kolobok
          - dragon
          - tsar
          - vasilisa
          - bogatyr
          - matryoshka
          - jester
          - yaga
          - frost
          - snow_maiden
          type: string
          description: Your picture. It removes your photo.
        photo:
          type: string
          minLength: 1
          description: 'Your picture: a JPEG, PNG, WebP or GIF in base64, small enough
            for the body''s limit. It is cut to a square of 256 pixels.'
        language:
          enum:
          - en
          - ru
          - ''
          type: string
          description: Blank to follow `Accept-Language`.
        email_topics:
          type: array
          items:
            enum:
            - reminders
            - tables
            - turns
            - changes
            - places
            - results
            - news
            - invitations
            - play_now
            - desk
            type: string
          description: What to be emailed about.
        push_topics:
          type: array
          items:
            enum:
            - reminders
            - tables
            - turns
            - changes
            - places
            - results
            - news
            - invitations
            - play_now
            - desk
            type: string
          description: What your phone rings for.
        quiet_hours:
          allOf:
          - $ref: '#/components/schemas/QuietHoursRequest'
          nullable: true
          description: In the club's time zone. Null for none.
      additionalProperties: false
    Placing:
      type: object
      properties:
        player:
          allOf:
          - $ref: '#/components/schemas/Player'
          nullable: true
          description: Null for a bot that only fills a chair.
        place:
          type: integer
          nullable: true
          description: Null until the table has finished.
        absent:
          type: boolean
        net:
          type: integer
          description: Chips won, or lost if negative.
        tricks:
          type: integer
        hands_won:
          type: integer
        deals:
          type: array
          items:
            $ref: '#/components/schemas/DealScore'
          description: Only in duplicate, once the whole round has finished.
      required:
      - absent
      - deals
      - hands_won
      - net
      - place
      - player
      - tricks
    Play:
      type: object
      properties:
        chair:
          type: integer
        card:
          type: string
      required:
      - card
      - chair
    Player:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        name_ru:
          type: string
          nullable: true
          description: A house bot's name in Russian. It is null for everybody else.
        avatar:
          type: string
          description: The address of a square picture, on this server. An SVG's fragment
            picks the face.
        kind:
          type: string
          description: '`program` is a member''s own bot, and `bot` is a house bot.
            So far one of: `member`, `program`, `bot`, `guest`.'
          x-extensible-enum:
          - member
          - program
          - bot
          - guest
        bot:
          type: boolean
          description: It is a program or a house bot.
      required:
      - avatar
      - bot
      - id
      - kind
      - name
      - name_ru
    Point:
      type: object
      properties:
        at:
          type: string
          format: date-time
        amount:
          type: integer
      required:
      - amount
      - at
    Profile:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        organizer:
          type: boolean
        joined_at:
          type: string
          format: date-time
          nullable: true
        statistics:
          $ref: '#/components/schemas/Statistics'
        rating:
          allOf:
          - $ref: '#/components/schemas/Rating'
          nullable: true
        seasons:
          type: array
          items:
            $ref: '#/components/schemas/SeasonPlace'
        head_to_head:
          allOf:
          - $ref: '#/components/schemas/HeadToHead'
          nullable: true
          description: Your record against them. Null for a visitor or yourself.
      required:
      - head_to_head
      - joined_at
      - organizer
      - player
      - rating
      - seasons
      - statistics
    Progress:
      type: object
      properties:
        done:
          type: integer
        total:
          type: integer
      required:
      - done
      - total
    Proof:
      type: object
      properties:
        scheme:
          type: string
        commitment:
          type: string
        deal:
          type: integer
        server_seed:
          type: string
        contributions:
          type: array
          items:
            type: string
      required:
      - commitment
      - contributions
      - deal
      - scheme
      - server_seed
    PublicView:
      type: object
      properties:
        status:
          type: string
          x-extensible-enum:
          - waiting
          - playing
          - veiled
          - closed
          description: 'So far one of: `waiting`, `playing`, `veiled`, `closed`.'
        kind:
          type: string
          x-extensible-enum:
          - match
          - casual
          - practice
          description: 'So far one of: `match`, `casual`, `practice`.'
        for_fun:
          type: boolean
          description: A casual table with no club chips at stake.
        host_id:
          type: integer
          nullable: true
          description: At an open casual table, the member who has sat there longest.
        buy_in:
          type: integer
        share:
          type: integer
          description: What a newcomer pays to be dealt in while a bank is carried.
        results:
          type: array
          items:
            $ref: '#/components/schemas/CasualResult'
          nullable: true
        rematch:
          type: string
          nullable: true
          description: The next table's code.
        rematch_open:
          type: boolean
          description: The rematch's table has not closed yet.
        chairs:
          type: integer
        ante:
          type: integer
        rules:
          $ref: '#/components/schemas/HouseRules'
        bank:
          type: integer
        hand_number:
          type: integer
        hands_planned:
          type: integer
          nullable: true
        extra_hands:
          type: integer
        turn_seconds:
          type: integer
        trick_pause_ms:
          type: integer
        speed:
          type: string
          nullable: true
          description: 'Null where `set_speed` cannot change it. So far one of: `normal`,
            `fast`.'
          x-extensible-enum:
          - normal
          - fast
          - null
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        hand:
          allOf:
          - $ref: '#/components/schemas/HandView'
          nullable: true
        clock:
          allOf:
          - $ref: '#/components/schemas/Clock'
          nullable: true
          description: The time left to the player whose turn it is.
        next_in_ms:
          type: integer
          nullable: true
        next:
          type: string
          nullable: true
          description: 'What a pause leads to. So far one of: `hand`, `extra`, `wait`,
            `close`.'
          x-extensible-enum:
          - hand
          - extra
          - wait
          - close
          - null
        deserted_for_ms:
          type: integer
          nullable: true
          description: How long the clocks will wait, if everybody has disconnected.
        paused:
          type: boolean
          description: An organizer has paused the table.
        cut_short:
          type: boolean
        void:
          type: boolean
        called_off:
          type: boolean
        announcement:
          type: string
        announcement_number:
          type: integer
          description: It rises with each announcement, even one in the same words.
        added_minutes:
          type: integer
          description: All that organizers have added to each time bank.
        awaited:
          type: array
          items:
            type: integer
          description: The chairs that the first deal is waiting for.
        not_ready:
          type: array
          items:
            type: integer
          nullable: true
          description: The chairs that must still send `ready` to skip the pause after
            a hand. Null outside that pause.
        waits_for_tables:
          type: boolean
          description: In duplicate, it is waiting for the other tables of its round.
        shown_up_to:
          type: integer
          nullable: true
          description: The last hand that may be replayed, if not all.
        hurried:
          type: boolean
        resets_stacks:
          type: boolean
        next_deal:
          allOf:
          - $ref: '#/components/schemas/NextDeal'
          nullable: true
      required:
      - added_minutes
      - announcement
      - announcement_number
      - ante
      - awaited
      - bank
      - buy_in
      - called_off
      - chairs
      - clock
      - cut_short
      - deserted_for_ms
      - extra_hands
      - for_fun
      - hand
      - hand_number
      - hands_planned
      - host_id
      - hurried
      - kind
      - next
      - next_deal
      - next_in_ms
      - not_ready
      - paused
      - rematch
      - rematch_open
      - resets_stacks
      - results
      - rules
      - seats
      - share
      - shown_up_to
      - speed
      - status
      - trick_pause_ms
      - turn_seconds
      - void
      - waits_for_tables
    QuietHours:
      type: object
      properties:
        start:
          type: string
          format: time
        end:
          type: string
          format: time
      required:
      - end
      - start
    QuietHoursRequest:
      type: object
      properties:
        start:
          type: string
          format: time
        end:
          type: string
          format: time
      required:
      - end
      - start
      additionalProperties: false
    Rating:
      type: object
      properties:
        rating:
          type: integer
        deviation:
          type: number
          format: double
        provisional:
          type: boolean
        tables_played:
          type: integer
          description: The number of rated tables.
      required:
      - deviation
      - provisional
      - rating
      - tables_played
    RatingRow:
      type: object
      properties:
        rating:
          type: integer
        deviation:
          type: number
          format: double
        provisional:
          type: boolean
        tables_played:
          type: integer
          description: The number of rated tables.
        place:
          type: integer
        player:
          $ref: '#/components/schemas/Player'
      required:
      - deviation
      - place
      - player
      - provisional
      - rating
      - tables_played
    ReadyRequest:
      type: object
      properties:
        hand_number:
          type: integer
          minimum: 1
          description: That of the hand that has just ended.
      required:
      - hand_number
      additionalProperties: false
    RecordHand:
      type: object
      properties:
        table:
          type: string
        number:
          type: integer
      required:
      - number
      - table
    RecordHolder:
      type: object
      properties:
        place:
          type: integer
        player:
          $ref: '#/components/schemas/Player'
        value:
          type: integer
        tournaments:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSummary'
          description: Where a rating was reached, or where a run began and ended.
        hand:
          allOf:
          - $ref: '#/components/schemas/RecordHand'
          nullable: true
          description: Where a bank was won.
      required:
      - hand
      - place
      - player
      - tournaments
      - value
    Replay:
      type: object
      properties:
        number:
          type: integer
        kind:
          type: string
          x-extensible-enum:
          - match
          - casual
          - practice
          description: 'So far one of: `match`, `casual`, `practice`.'
        resets_stacks:
          type: boolean
        ante:
          type: integer
        rules:
          $ref: '#/components/schemas/HouseRules'
        your_seat:
          type: integer
          nullable: true
          description: Null unless you were dealt in.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/ReplaySeat'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/ReplayStep'
          description: The deal, and then the hand after each move.
        senders:
          type: array
          items:
            $ref: '#/components/schemas/Sender'
          description: Who sent each contribution to the deal.
      required:
      - ante
      - kind
      - number
      - resets_stacks
      - rules
      - seats
      - senders
      - steps
      - your_seat
    ReplaySeat:
      type: object
      properties:
        player_id:
          type: integer
        name:
          type: string
        name_ru:
          type: string
          nullable: true
          description: A house bot's name in Russian. It is null for everybody else.
        avatar:
          type: string
          description: The address of a square picture, on this server. An SVG's fragment
            picks the face.
        bot:
          type: boolean
        level:
          type: string
          nullable: true
          description: 'A house bot''s level. A bot with none is a member''s program.
            So far one of: `random`, `greedy`, `expert`.'
          x-extensible-enum:
          - random
          - greedy
          - expert
          - null
        guest:
          type: boolean
          description: They have no account, and so no profile.
        chair:
          type: integer
          description: The player's seat in the hand record.
      required:
      - avatar
      - bot
      - chair
      - guest
      - level
      - name
      - name_ru
      - player_id
    ReplayStep:
      type: object
      properties:
        hand:
          $ref: '#/components/schemas/HandView'
        bank:
          type: integer
        stacks:
          type: array
          items:
            type: integer
        cards:
          type: array
          items:
            type: array
            items:
              type: string
          description: What each seat holds.
        by_clock:
          type: boolean
          description: The clock made the move that led here.
      required:
      - bank
      - by_clock
      - cards
      - hand
      - stacks
    ResultLine:
      type: object
      properties:
        stack:
          type: integer
          maximum: 7000000
          minimum: 0
          nullable: true
          description: The final stack, if the result is by stacks.
        place:
          type: integer
          maximum: 999
          minimum: 0
          nullable: true
          description: The place, if the result is by places alone.
        absent:
          type: boolean
          default: false
        tricks:
          type: integer
          maximum: 999
          minimum: 0
          nullable: true
          description: Tricks break a tie between equal stacks.
        hands_won:
          type: integer
          maximum: 999
          minimum: 0
          default: 0
    ResultLineRequest:
      type: object
      properties:
        stack:
          type: integer
          maximum: 7000000
          minimum: 0
          nullable: true
          description: The final stack, if the result is by stacks.
        place:
          type: integer
          maximum: 999
          minimum: 0
          nullable: true
          description: The place, if the result is by places alone.
        absent:
          type: boolean
          default: false
        tricks:
          type: integer
          maximum: 999
          minimum: 0
          nullable: true
          description: Tricks break a tie between equal stacks.
        hands_won:
          type: integer
          maximum: 999
          minimum: 0
          default: 0
      additionalProperties: false
    Review:
      type: object
      properties:
        status:
          type: string
          x-extensible-enum:
          - waiting
          - working
          - finished
          - failed
          description: 'So far one of: `waiting`, `working`, `finished`, `failed`.'
        your_seat:
          type: integer
          description: Your seat in the hand record.
        done:
          type: integer
          description: Decisions judged so far.
        total:
          type: integer
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
      required:
      - decisions
      - done
      - status
      - total
      - your_seat
    Round:
      type: object
      properties:
        number:
          type: integer
        status:
          type: string
          description: 'Only a round robin has `planned` rounds. So far one of: `planned`,
            `playing`, `finished`, `abandoned`.'
          x-extensible-enum:
          - planned
          - playing
          - finished
          - abandoned
        table_count:
          type: integer
        started_at:
          type: string
          format: date-time
          nullable: true
      required:
      - number
      - started_at
      - status
      - table_count
    RoundTable:
      type: object
      properties:
        number:
          type: integer
        shootout:
          type: boolean
          description: It settles a tie at the other table with this number.
        status:
          type: string
          x-extensible-enum:
          - planned
          - playing
          - finished
          - abandoned
          description: 'So far one of: `planned`, `playing`, `finished`, `abandoned`.'
        table:
          type: string
          nullable: true
          description: The live table's code, once it has opened.
        match_id:
          type: integer
          nullable: true
          description: Null unless it is played in person.
        walkover:
          type: boolean
        void:
          type: boolean
        placings:
          type: array
          items:
            $ref: '#/components/schemas/Placing'
          description: In the order of the chairs.
      required:
      - match_id
      - number
      - placings
      - shootout
      - status
      - table
      - void
      - walkover
    Ruling:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        kind:
          type: string
          x-extensible-enum:
          - points
          - result
          - void
          - disqualification
          - reversal
          description: 'So far one of: `points`, `result`, `void`, `disqualification`,
            `reversal`.'
        title:
          type: string
        player:
          allOf:
          - $ref: '#/components/schemas/Player'
          nullable: true
        points:
          type: number
          format: double
        places_text:
          type: string
          description: The places that a corrected result gives, in words.
        reason:
          type: string
        reverses_id:
          type: integer
          nullable: true
        in_force:
          type: boolean
        own_table:
          type: boolean
          description: The organizer played there.
        own_result:
          type: boolean
          description: It changed the organizer's place or prize.
      required:
      - at
      - id
      - in_force
      - kind
      - own_result
      - own_table
      - places_text
      - player
      - points
      - reason
      - reverses_id
      - title
    Score:
      type: object
      properties:
        round:
          type: integer
        points:
          type: number
          format: double
          nullable: true
        place:
          type: integer
        absent:
          type: boolean
        net:
          type: integer
          description: Chips won, or lost if negative.
        table:
          type: string
          nullable: true
          description: The table's code.
      required:
      - absent
      - net
      - place
      - points
      - round
      - table
    Scorecard:
      type: object
      properties:
        id:
          type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ResultLine'
        bank:
          type: integer
          nullable: true
        places:
          type: array
          items:
            type: integer
          description: In the order of the chairs.
        entered_at:
          type: string
          format: date-time
        entered_by:
          $ref: '#/components/schemas/Player'
        disputed_by:
          allOf:
          - $ref: '#/components/schemas/Player'
          nullable: true
        confirmed_by:
          allOf:
          - $ref: '#/components/schemas/Player'
          nullable: true
      required:
      - bank
      - confirmed_by
      - disputed_by
      - entered_at
      - entered_by
      - id
      - lines
      - places
    Season:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        place_points:
          type: array
          items:
            type: number
            format: double
          description: From first place down. Empty if a place scores the share of
            the others beaten.
        attendance_points:
          type: number
          format: double
          description: Added for each tournament, before its weight.
        best_of:
          type: integer
          nullable: true
          description: How many of a player's results count. Null if all do.
        closed_at:
          type: string
          format: date-time
          nullable: true
        current:
          type: boolean
          description: It is the one that the site shows first.
      required:
      - attendance_points
      - best_of
      - closed_at
      - current
      - first_day
      - id
      - last_day
      - name
      - place_points
    SeasonFinish:
      type: object
      properties:
        tournament_id:
          type: integer
        place:
          type: integer
        people:
          type: integer
          description: How many took part, leaving out bots.
        sharing:
          type: integer
          description: How many people hold this place.
        place_points:
          type: number
          format: double
          description: For the place alone.
        weight:
          type: number
          format: double
        points:
          type: number
          format: double
          description: '`place_points` and `attendance_points`, times `weight`.'
        counted:
          type: boolean
      required:
      - counted
      - people
      - place
      - place_points
      - points
      - sharing
      - tournament_id
      - weight
    SeasonPlace:
      type: object
      properties:
        season_id:
          type: integer
        name:
          type: string
        place:
          type: integer
        points:
          type: number
          format: double
      required:
      - name
      - place
      - points
      - season_id
    SeasonRow:
      type: object
      properties:
        place:
          type: integer
        shared:
          type: boolean
        player:
          $ref: '#/components/schemas/Player'
        points:
          type: number
          format: double
        finishes:
          type: array
          items:
            $ref: '#/components/schemas/SeasonFinish'
      required:
      - finishes
      - place
      - player
      - points
      - shared
    SeatView:
      type: object
      properties:
        player_id:
          type: integer
        name:
          type: string
        name_ru:
          type: string
          nullable: true
          description: A house bot's name in Russian. It is null for everybody else.
        avatar:
          type: string
          description: The address of a square picture, on this server. An SVG's fragment
            picks the face.
        bot:
          type: boolean
        level:
          type: string
          nullable: true
          description: 'A house bot''s level. A bot with none is a member''s program.
            So far one of: `random`, `greedy`, `expert`.'
          x-extensible-enum:
          - random
          - greedy
          - expert
          - null
        guest:
          type: boolean
          description: They have no account, and so no profile.
        chair:
          type: integer
          description: From 0, clockwise.
        backer_id:
          type: integer
          nullable: true
          description: For a bot at a casual table, the player who paid its buy-in.
        dealt_in:
          type: boolean
        stack:
          type: integer
        net:
          type: integer
          nullable: true
          description: Won so far, where stacks are reset for each hand.
        tricks:
          type: integer
          description: Tricks taken since sitting down.
        time_bank_ms:
          type: integer
        timeouts:
          type: integer
          description: Timeouts in a row.
        away:
          type: boolean
          description: The clock moves for them at once, until they send `back`.
        place:
          type: integer
          nullable: true
          description: Null until the table has closed.
        absent:
          type: boolean
        replaced:
          type: boolean
        substitute:
          type: boolean
        sitting_out:
          type: boolean
        leaving:
          type: boolean
      required:
      - absent
      - avatar
      - away
      - backer_id
      - bot
      - chair
      - dealt_in
      - guest
      - leaving
      - level
      - name
      - name_ru
      - net
      - place
      - player_id
      - replaced
      - sitting_out
      - stack
      - substitute
      - time_bank_ms
      - timeouts
      - tricks
    Sender:
      type: object
      properties:
        name:
          type: string
        randomness:
          type: string
      required:
      - name
      - randomness
    SitRequest:
      type: object
      properties:
        chair:
          type: integer
          maximum: 6
          minimum: 0
          nullable: true
          description: From 0, clockwise.
      additionalProperties: false
    SpeedRequest:
      type: object
      properties:
        speed:
          enum:
          - normal
          - fast
          type: string
      required:
      - speed
      additionalProperties: false
    Split:
      type: object
      properties:
        at:
          type: string
          format: date-time
        result:
          type: number
          format: double
        cards:
          type: number
          format: double
        choices:
          type: number
          format: double
        rest:
          type: number
          format: double
      required:
      - at
      - cards
      - choices
      - rest
      - result
    Stake:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        table_place:
          type: integer
          nullable: true
          description: As it stands. Null in duplicate.
        place:
          type: integer
          nullable: true
          description: In the standings now. Null before the first result, and in
            a bracket.
        projected_place:
          type: integer
          nullable: true
          description: If every table ended as it stands. Null in duplicate, and in
            a bracket.
        fate:
          type: string
          nullable: true
          description: 'In a bracket, if the table ended as it stands. So far one
            of: `wins`, `goes_on`, `shootout`, `behind`.'
          x-extensible-enum:
          - wins
          - goes_on
          - shootout
          - behind
          - null
      required:
      - fate
      - place
      - player
      - projected_place
      - table_place
    Stakes:
      type: object
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/Stake'
          description: Empty once the table has a result.
      required:
      - players
    Standing:
      type: object
      properties:
        place:
          type: integer
          description: For players still in a bracket, it only orders the rows.
        shared:
          type: boolean
          description: Somebody else has the same place.
        player:
          type: string
          description: The player's name.
        player_id:
          type: integer
        bot:
          type: boolean
        points:
          type: number
          format: double
          nullable: true
          description: Null in a knockout.
        tie_breaks:
          $ref: '#/components/schemas/TieBreaks'
        ahead_on:
          type: string
          nullable: true
          description: 'What puts them above the next player. Null if the two share
            a place. So far one of: `conduct`, `presence`, `stage`, `last_table`,
            `points`, `opponents`, `net`, `hands_won`, `lot`.'
          x-extensible-enum:
          - conduct
          - presence
          - stage
          - last_table
          - points
          - opponents
          - net
          - hands_won
          - lot
          - null
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        rulings:
          type: array
          items:
            $ref: '#/components/schemas/Adjustment'
        retired_at:
          type: string
          format: date-time
          nullable: true
        away:
          type: boolean
        prize:
          type: integer
      required:
      - ahead_on
      - away
      - bot
      - place
      - player
      - player_id
      - points
      - prize
      - retired_at
      - rounds
      - rulings
      - shared
      - tie_breaks
    StatementLine:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        reason:
          type: string
          x-extensible-enum:
          - welcome
          - grant
          - deduction
          - daily
          - buy_in
          - top_up
          - refund
          - prize
          - correction
          - stacks
          - ante
          - share
          - payout
          - penalty
          - split
          - reset
          - handover
          - cash_out
          - merge
          description: 'So far one of: `welcome`, `grant`, `deduction`, `daily`, `buy_in`,
            `top_up`, `refund`, `prize`, `correction`, `stacks`, `ante`, `share`,
            `payout`, `penalty`, `split`, `reset`, `handover`, `cash_out`, `merge`.'
        change:
          type: integer
          description: Negative for chips that left the wallet.
        balance:
          type: integer
          description: The wallet's balance just afterwards.
        tournament_id:
          type: integer
          nullable: true
        table:
          type: string
          nullable: true
          description: The table's code.
        note:
          type: string
          description: An organizer's reason for giving or taking chips.
      required:
      - at
      - balance
      - change
      - id
      - note
      - reason
      - table
      - tournament_id
    Statistics:
      type: object
      description: Practice and games just for fun do not count.
      properties:
        hands:
          type: integer
        hands_won:
          type: integer
        gorbs:
          type: integer
        changes:
          type: integer
          description: Changes of trump.
        changes_won:
          type: integer
        tricks:
          type: integer
        casual_net:
          type: integer
        tournaments:
          type: integer
        tournaments_won:
          type: integer
        second_places:
          type: integer
        third_places:
          type: integer
      required:
      - casual_net
      - changes
      - changes_won
      - gorbs
      - hands
      - hands_won
      - second_places
      - third_places
      - tournaments
      - tournaments_won
      - tricks
    Story:
      type: object
      properties:
        podium:
          type: array
          items:
            $ref: '#/components/schemas/Medalist'
          description: Everybody in the first three places.
        moments:
          type: array
          items:
            $ref: '#/components/schemas/Moment'
        gorbs:
          type: integer
          description: How many in all. Only the three largest are among the moments.
      required:
      - gorbs
      - moments
      - podium
    TableInvitation:
      type: object
      properties:
        id:
          type: integer
        table:
          type: string
          description: The table's code.
        for_fun:
          type: boolean
          description: No club chips are at stake.
        buy_in:
          type: integer
        sender_id:
          type: integer
        sender_name:
          type: string
        recipient_id:
          type: integer
        recipient_name:
          type: string
        declined:
          type: boolean
          description: Only its sender still sees one that is declined.
      required:
      - buy_in
      - declined
      - for_fun
      - id
      - recipient_id
      - recipient_name
      - sender_id
      - sender_name
      - table
    TableInvitations:
      type: object
      properties:
        invitations:
          type: array
          items:
            $ref: '#/components/schemas/TableInvitation'
      required:
      - invitations
    TableView:
      type: object
      properties:
        code:
          type: string
        version:
          type: integer
        table:
          $ref: '#/components/schemas/PublicView'
        you:
          allOf:
          - $ref: '#/components/schemas/OwnView'
          nullable: true
          description: Null for a spectator.
        watching:
          type: integer
          description: Spectators with a socket open.
        offline:
          type: array
          items:
            type: integer
          description: The ids of seated people with no socket and no recent request.
      required:
      - code
      - offline
      - table
      - version
      - watching
      - you
    TakenTrick:
      type: object
      properties:
        plays:
          type: array
          items:
            $ref: '#/components/schemas/Play'
        taker:
          type: integer
      required:
      - plays
      - taker
    TieBreaks:
      type: object
      properties:
        opponents:
          type: number
          format: double
        net:
          type: integer
          description: Net chips. In duplicate, less the mean of all who held the
            same cards.
        hands_won:
          type: integer
          description: It is not a tie-break in duplicate.
      required:
      - hands_won
      - net
      - opponents
    Title:
      type: object
      properties:
        season_id:
          type: integer
        name:
          type: string
        champions:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          description: Empty until the season is closed.
      required:
      - champions
      - name
      - season_id
    Tournament:
      type: object
      properties:
        id:
          type: integer
        version:
          type: integer
          description: The version that the socket's `changed` message names.
        name:
          type: string
        description:
          type: string
        format:
          type: string
          x-extensible-enum:
          - swiss
          - knockout
          - double-knockout
          - round-robin
          - swiss-playoff
          - duplicate
          - unknown
          description: 'So far one of: `swiss`, `knockout`, `double-knockout`, `round-robin`,
            `swiss-playoff`, `duplicate`, `unknown`.'
        imported:
          type: boolean
          description: A past event, of which only the date and the places are known.
            Its times are noon of that date, its format is `unknown`, and its settings
            of play are zero or empty.
        field_size:
          type: integer
          nullable: true
          description: How many played in a past event, including any not listed.
        status:
          type: string
          x-extensible-enum:
          - scheduled
          - running
          - finished
          - cancelled
          description: 'So far one of: `scheduled`, `running`, `finished`, `cancelled`.'
        cancel_reason:
          type: string
        starts_at:
          type: string
          format: date-time
        start_by_hand:
          type: boolean
          description: It waits for an organizer, whatever `starts_at` says.
        series_id:
          type: integer
          nullable: true
          description: Shared by the dates of a recurring tournament.
        check_in_at:
          type: string
          format: date-time
          nullable: true
          description: If set, whoever has not checked in by the start is left out.
        checking_in:
          type: boolean
        takes_late_entries:
          type: boolean
          description: It is running, and can still be joined.
        next_round_at:
          type: string
          format: date-time
          nullable: true
          description: Set during a break.
        paused_at:
          type: string
          format: date-time
          nullable: true
        ended_at:
          type: string
          format: date-time
          nullable: true
        entrants:
          type: integer
          description: How many have entered.
        entered:
          type: boolean
          description: Whether you have an entry. It stays if you retire.
        waiting:
          type: boolean
          description: Whether you are on its waiting list.
        checked_in:
          type: boolean
          description: Whether you have checked in, with an entry or from the waiting
            list.
        programs_allowed:
          type: boolean
          description: If false, bot accounts cannot enter, and moves sent with a
            token are refused.
        in_person:
          type: boolean
          description: It is played with real cards.
        rated:
          type: boolean
        counts_for_season:
          type: boolean
        season_weight:
          type: number
          format: double
          description: Its season points are multiplied by this.
        buy_in:
          type: integer
        added_prize:
          type: integer
        prize_table:
          type: string
          x-extensible-enum:
          - winner
          - top_three
          - growing
          - own
          description: 'So far one of: `winner`, `top_three`, `growing`, `own`.'
        prize_shares:
          type: array
          items:
            type: integer
          description: Percentages by place. Empty if they depend on the number of
            players.
        shares_ties:
          type: boolean
          description: Players level on points share the place and the prize.
        min_players:
          type: integer
        max_players:
          type: integer
          nullable: true
        late_entry_rounds:
          type: integer
        rounds:
          type: integer
          nullable: true
          description: The number of rounds that the organizer chose, if any.
        round_number:
          type: integer
          description: The latest round to have been drawn.
        rounds_planned:
          type: integer
        playoff_size:
          type: integer
          nullable: true
        advancing:
          type: integer
          nullable: true
        third_place:
          type: boolean
        no_larger_tables:
          type: boolean
        table_size:
          type: integer
        rotations:
          type: integer
        ante:
          type: integer
          description: In the first round.
        antes:
          type: array
          items:
            type: integer
          description: The ante in each round from the first. The last one repeats.
        stack:
          type: integer
        rules:
          $ref: '#/components/schemas/HouseRules'
        turn_seconds:
          type: integer
        time_bank_seconds:
          type: integer
        break_seconds:
          type: integer
        time_cap_minutes:
          type: integer
          nullable: true
      required:
      - added_prize
      - advancing
      - ante
      - antes
      - break_seconds
      - buy_in
      - cancel_reason
      - check_in_at
      - checked_in
      - checking_in
      - counts_for_season
      - description
      - ended_at
      - entered
      - entrants
      - field_size
      - format
      - id
      - imported
      - in_person
      - late_entry_rounds
      - max_players
      - min_players
      - name
      - next_round_at
      - no_larger_tables
      - paused_at
      - playoff_size
      - prize_shares
      - prize_table
      - programs_allowed
      - rated
      - rotations
      - round_number
      - rounds
      - rounds_planned
      - rules
      - season_weight
      - series_id
      - shares_ties
      - stack
      - start_by_hand
      - starts_at
      - status
      - table_size
      - takes_late_entries
      - third_place
      - time_bank_seconds
      - time_cap_minutes
      - turn_seconds
      - version
      - waiting
    TournamentDetail:
      type: object
      properties:
        id:
          type: integer
        version:
          type: integer
          description: The version that the socket's `changed` message names.
        name:
          type: string
        description:
          type: string
        format:
          type: string
          x-extensible-enum:
          - swiss
          - knockout
          - double-knockout
          - round-robin
          - swiss-playoff
          - duplicate
          - unknown
          description: 'So far one of: `swiss`, `knockout`, `double-knockout`, `round-robin`,
            `swiss-playoff`, `duplicate`, `unknown`.'
        imported:
          type: boolean
          description: A past event, of which only the date and the places are known.
            Its times are noon of that date, its format is `unknown`, and its settings
            of play are zero or empty.
        field_size:
          type: integer
          nullable: true
          description: How many played in a past event, including any not listed.
        status:
          type: string
          x-extensible-enum:
          - scheduled
          - running
          - finished
          - cancelled
          description: 'So far one of: `scheduled`, `running`, `finished`, `cancelled`.'
        cancel_reason:
          type: string
        starts_at:
          type: string
          format: date-time
        start_by_hand:
          type: boolean
          description: It waits for an organizer, whatever `starts_at` says.
        series_id:
          type: integer
          nullable: true
          description: Shared by the dates of a recurring tournament.
        check_in_at:
          type: string
          format: date-time
          nullable: true
          description: If set, whoever has not checked in by the start is left out.
        checking_in:
          type: boolean
        takes_late_entries:
          type: boolean
          description: It is running, and can still be joined.
        next_round_at:
          type: string
          format: date-time
          nullable: true
          description: Set during a break.
        paused_at:
          type: string
          format: date-time
          nullable: true
        ended_at:
          type: string
          format: date-time
          nullable: true
        entrants:
          type: integer
          description: How many have entered.
        entered:
          type: boolean
          description: Whether you have an entry. It stays if you retire.
        waiting:
          type: boolean
          description: Whether you are on its waiting list.
        checked_in:
          type: boolean
          description: Whether you have checked in, with an entry or from the waiting
            list.
        programs_allowed:
          type: boolean
          description: If false, bot accounts cannot enter, and moves sent with a
            token are refused.
        in_person:
          type: boolean
          description: It is played with real cards.
        rated:
          type: boolean
        counts_for_season:
          type: boolean
        season_weight:
          type: number
          format: double
          description: Its season points are multiplied by this.
        buy_in:
          type: integer
        added_prize:
          type: integer
        prize_table:
          type: string
          x-extensible-enum:
          - winner
          - top_three
          - growing
          - own
          description: 'So far one of: `winner`, `top_three`, `growing`, `own`.'
        prize_shares:
          type: array
          items:
            type: integer
          description: Percentages by place. Empty if they depend on the number of
            players.
        shares_ties:
          type: boolean
          description: Players level on points share the place and the prize.
        min_players:
          type: integer
        max_players:
          type: integer
          nullable: true
        late_entry_rounds:
          type: integer
        rounds:
          type: integer
          nullable: true
          description: The number of rounds that the organizer chose, if any.
        round_number:
          type: integer
          description: The latest round to have been drawn.
        rounds_planned:
          type: integer
        playoff_size:
          type: integer
          nullable: true
        advancing:
          type: integer
          nullable: true
        third_place:
          type: boolean
        no_larger_tables:
          type: boolean
        table_size:
          type: integer
        rotations:
          type: integer
        ante:
          type: integer
          description: In the first round.
        antes:
          type: array
          items:
            type: integer
          description: The ante in each round from the first. The last one repeats.
        stack:
          type: integer
        rules:
          $ref: '#/components/schemas/HouseRules'
        turn_seconds:
          type: integer
        time_bank_seconds:
          type: integer
        break_seconds:
          type: integer
        time_cap_minutes:
          type: integer
          nullable: true
        pool:
          type: integer
          description: The buy-ins and what the club adds; 0 if cancelled.
        prizes:
          type: array
          items:
            type: integer
          description: 'By place: as the pool stands now, or as they were paid.'
      required:
      - added_prize
      - advancing
      - ante
      - antes
      - break_seconds
      - buy_in
      - cancel_reason
      - check_in_at
      - checked_in
      - checking_in
      - counts_for_season
      - description
      - ended_at
      - entered
      - entrants
      - field_size
      - format
      - id
      - imported
      - in_person
      - late_entry_rounds
      - max_players
      - min_players
      - name
      - next_round_at
      - no_larger_tables
      - paused_at
      - playoff_size
      - pool
      - prize_shares
      - prize_table
      - prizes
      - programs_allowed
      - rated
      - rotations
      - round_number
      - rounds
      - rounds_planned
      - rules
      - season_weight
      - series_id
      - shares_ties
      - stack
      - start_by_hand
      - starts_at
      - status
      - table_size
      - takes_late_entries
      - third_place
      - time_bank_seconds
      - time_cap_minutes
      - turn_seconds
      - version
      - waiting
    TournamentResult:
      type: object
      properties:
        tournament:
          $ref: '#/components/schemas/TournamentSummary'
        place:
          type: integer
          nullable: true
        entrants:
          type: integer
        took_part:
          type: boolean
        prize:
          type: integer
        rating_gain:
          type: integer
          nullable: true
      required:
      - entrants
      - place
      - prize
      - rating_gain
      - took_part
      - tournament
    TournamentSummary:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        starts_at:
          type: string
          format: date-time
        imported:
          type: boolean
          description: 'A past event: its time is not known.'
      required:
      - id
      - imported
      - name
      - starts_at
    Verdict:
      type: object
      description: Seats count from 0, among those dealt in.
      properties:
        status:
          type: string
          x-extensible-enum:
          - finished
          description: 'So far one of: `finished`.'
        trump:
          type: string
          x-extensible-enum:
          - S
          - H
          - D
          - C
          description: 'So far one of: `S`, `H`, `D`, `C`.'
        changer:
          type: integer
          nullable: true
        winner:
          type: integer
          nullable: true
        by:
          type: string
          nullable: true
          x-extensible-enum:
          - tricks
          - gorb
          - most_tricks
          - null
          description: 'So far one of: `tricks`, `gorb`, `most_tricks`.'
        tricks:
          type: array
          items:
            type: integer
        stacks:
          type: array
          items:
            type: integer
        carried:
          type: integer
      required:
      - by
      - carried
      - changer
      - stacks
      - status
      - tricks
      - trump
      - winner
    WaitingListEntry:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        checked_in:
          type: boolean
      required:
      - checked_in
      - player
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: sessionid
    token:
      type: http
      scheme: bearer
      description: A personal token, from “API tokens” in a member's settings.

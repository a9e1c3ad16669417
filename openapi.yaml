openapi: 3.1.0
info:
  title: Givens
  version: 2.0.0
  description: |-
    Checks sudoku puzzles before they are published.

    The body of an operation is data, and the query string holds its options. The format of a body is told from its bytes, whatever `Content-Type` says, and gzip and multipart uploads work. A JSON body gets JSON and any other gets text, unless `Accept` or `format` asks otherwise.

    A case that gets no answer has an `error` in place of the operation's fields. The other cases are still answered, and the status is 200.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
paths:
  /validate:
    post:
      operationId: validate
      tags:
      - operations
      summary: Hold each puzzle to the rules
      description: Gives `SI` or `NO` for each case, with every rule that it breaks and the cells at fault. By default a puzzle passes with at most 32 clues in half-turn symmetry, and a PDF, a picture or a word processor's file is checked as a whole book.
      security:
      - {}
      - token: []
      parameters:
      - name: profile
        in: query
        description: 'The rules to start from. `nikoli`: at most 32 clues (9x9 only) and half-turn symmetry. `sound`: one solution, a right answer, no repeat. `publish`: both. `book`: `sound`, and no near copy, wrong level, missing or spare answer, or wrong number, pointer or count. The default is `book` for a PDF, a picture, a word processor''s file or a report. Otherwise it is `nikoli` for checking, and `publish` for generating and repairing, though `sound` for repairing a variant.'
        schema:
          type: string
          enum:
          - nikoli
          - sound
          - publish
          - book
        example: publish
      - name: max_clues
        in: query
        description: The most clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: min_clues
        in: query
        description: The fewest clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: symmetry
        in: query
        description: The symmetry of the pattern of clues. `mirror_horizontal` swaps top and bottom.
        schema:
          type: string
          enum:
          - none
          - rotate180
          - rotate90
          - mirror_horizontal
          - mirror_vertical
          - diagonal
          - antidiagonal
          - dihedral
      - name: minimal
        in: query
        description: '`clues`: no single clue can go. `symmetric`: no set of partner clues can go.'
        schema:
          type: string
          enum:
          - clues
          - symmetric
      - name: grade
        in: query
        description: 'The grade: `easy` is below 1.5, `medium` below 2.5 and `hard` below 5.0.'
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
          - diabolical
      - name: min_rating
        in: query
        description: The lowest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: max_rating
        in: query
        description: The highest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: scale
        in: query
        description: The scale of grades and ratings. The default is `sukaku`.
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: levels
        in: query
        description: The names of your own levels, each with its lowest rating, such as `Easy:1.0,Medium:1.6,Hard:2.6`. A printed level must then match.
        schema:
          type: string
          pattern: ^[^,]+:[0-9.]+(,[^,]+:[0-9.]+)*$
      - name: accept
        in: query
        description: The keys of findings that are to fail nothing, with commas between them. Those findings stay in their results, under `accepted`.
        schema:
          type: string
          pattern: ^([0-9a-f]{10}(,[0-9a-f]{10})*)?$
      - name: details
        in: query
        description: Add the id and the reasons to each line of a text reply.
        schema:
          type: boolean
        example: true
      - name: faults_only
        in: query
        description: Leave out the cases that pass. Those that are left have their details.
        schema:
          type: boolean
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. `html` is a report to sign or send. `pdf` is the PDF that was sent, with each fault as a comment. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          - html
          - pdf
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidateReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...'
                  verdict: 'NO'
                  valid: false
                  clues: 27
                  symmetries: []
                  violations:
                  - rule: symmetry
                    cells:
                    - r3c6
                    - r7c4
                    message: r3c6 is filled but its partner r7c4 is empty
                    key: b2a19bb201
                summary:
                  cases: 1
                  valid: 0
                  invalid: 1
                  errors: 0
                  answers: 0
                  levels: 0
                profile: publish
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/ValidateReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...","verdict":"NO","valid":false,"clues":27,"symmetries":[],"violations":[{"rule":"symmetry","cells":["r3c6","r7c4"],"message":"r3c6 is filled but its partner r7c4 is empty","key":"b2a19bb201"}]}
            text/plain:
              schema:
                $ref: '#/components/schemas/ValidateReply'
              example: |
                NO r3c6 is filled but its partner r7c4 is empty
            text/csv:
              schema:
                $ref: '#/components/schemas/ValidateReply'
              example: |
                case,line,id,grid,box,verdict,valid,clues,symmetries,violations,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...,,NO,false,27,,r3c6 is filled but its partner r7c4 is empty,,,,,,,,,,,,
            text/html:
              schema:
                $ref: '#/components/schemas/ValidateReply'
              example: |
                case,line,id,grid,box,verdict,valid,clues,symmetries,violations,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...,,NO,false,27,,r3c6 is filled but its partner r7c4 is empty,,,,,,,,,,,,
            application/pdf:
              schema:
                $ref: '#/components/schemas/ValidateReply'
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /solve:
    post:
      operationId: solve
      tags:
      - operations
      summary: Solve each puzzle and prove whether its solution is unique
      description: Gives the status, a solution and the verdict of `validate`. A puzzle with several solutions gets two of them and the cells where they differ.
      security:
      - {}
      - token: []
      parameters:
      - name: limit
        in: query
        description: How many solutions to count. The default is 2.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000
        example: 100
      - name: profile
        in: query
        description: 'The rules to start from. `nikoli`: at most 32 clues (9x9 only) and half-turn symmetry. `sound`: one solution, a right answer, no repeat. `publish`: both. `book`: `sound`, and no near copy, wrong level, missing or spare answer, or wrong number, pointer or count. The default is `book` for a PDF, a picture, a word processor''s file or a report. Otherwise it is `nikoli` for checking, and `publish` for generating and repairing, though `sound` for repairing a variant.'
        schema:
          type: string
          enum:
          - nikoli
          - sound
          - publish
          - book
      - name: max_clues
        in: query
        description: The most clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: min_clues
        in: query
        description: The fewest clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: symmetry
        in: query
        description: The symmetry of the pattern of clues. `mirror_horizontal` swaps top and bottom.
        schema:
          type: string
          enum:
          - none
          - rotate180
          - rotate90
          - mirror_horizontal
          - mirror_vertical
          - diagonal
          - antidiagonal
          - dihedral
      - name: minimal
        in: query
        description: '`clues`: no single clue can go. `symmetric`: no set of partner clues can go.'
        schema:
          type: string
          enum:
          - clues
          - symmetric
      - name: grade
        in: query
        description: 'The grade: `easy` is below 1.5, `medium` below 2.5 and `hard` below 5.0.'
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
          - diabolical
      - name: min_rating
        in: query
        description: The lowest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: max_rating
        in: query
        description: The highest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: scale
        in: query
        description: The scale of grades and ratings. The default is `sukaku`.
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: levels
        in: query
        description: The names of your own levels, each with its lowest rating, such as `Easy:1.0,Medium:1.6,Hard:2.6`. A printed level must then match.
        schema:
          type: string
          pattern: ^[^,]+:[0-9.]+(,[^,]+:[0-9.]+)*$
      - name: accept
        in: query
        description: The keys of findings that are to fail nothing, with commas between them. Those findings stay in their results, under `accepted`.
        schema:
          type: string
          pattern: ^([0-9a-f]{10}(,[0-9a-f]{10})*)?$
      - name: details
        in: query
        description: Add the id and the reasons to each line of a text reply.
        schema:
          type: boolean
      - name: faults_only
        in: query
        description: Leave out the cases that pass. Those that are left have their details.
        schema:
          type: boolean
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolveReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  verdict: SI
                  valid: true
                  clues: 28
                  symmetries:
                  - rotate180
                  violations: []
                  status: unique
                  solution: '481569237672381954395472618749216385156893472238754169967125843523648791814937526'
                  cells: []
                  solutions: 1
                  exhaustive: true
                summary:
                  cases: 1
                  valid: 1
                  invalid: 0
                  errors: 0
                  answers: 0
                  levels: 0
                profile: nikoli
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/SolveReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","verdict":"SI","valid":true,"clues":28,"symmetries":["rotate180"],"violations":[],"status":"unique","solution":"481569237672381954395472618749216385156893472238754169967125843523648791814937526","cells":[],"solutions":1,"exhaustive":true}
            text/plain:
              schema:
                $ref: '#/components/schemas/SolveReply'
              example: |
                unique 481569237672381954395472618749216385156893472238754169967125843523648791814937526 SI
            text/csv:
              schema:
                $ref: '#/components/schemas/SolveReply'
              example: |
                case,line,id,grid,box,verdict,valid,clues,symmetries,violations,status,solution,other_solution,cells,solutions,exhaustive,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,SI,true,28,rotate180,,unique,'481569237672381954395472618749216385156893472238754169967125843523648791814937526,,,1,true,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /rate:
    post:
      operationId: rate
      tags:
      - operations
      summary: Rate each puzzle on the Sudoku Explainer scale
      description: Solves as a person does, and gives the value of the hardest step, a grade, and the techniques used. A puzzle needs exactly one solution.
      security:
      - {}
      - token: []
      parameters:
      - name: scale
        in: query
        description: 'The scale: `sukaku` (the default) has the strong-link patterns and large wings that `classic` lacks.'
        schema:
          type: string
          enum:
          - sukaku
          - classic
        example: classic
      - name: details
        in: query
        description: Add the id and the printed level to each line of a text reply.
        schema:
          type: boolean
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RateReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  rating: 2.0
                  pearl: 1.2
                  diamond: 1.2
                  grade: medium
                  hardest: direct_hidden_pair
                  techniques:
                    full_house: 20
                    hidden_single: 32
                    direct_hidden_pair: 1
                  opening_moves: 6
                summary:
                  cases: 1
                  errors: 0
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/RateReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","rating":2.0,"pearl":1.2,"diamond":1.2,"grade":"medium","hardest":"direct_hidden_pair","techniques":{"full_house":20,"hidden_single":32,"direct_hidden_pair":1},"opening_moves":6}
            text/plain:
              schema:
                $ref: '#/components/schemas/RateReply'
              example: |
                2.0 medium direct_hidden_pair
            text/csv:
              schema:
                $ref: '#/components/schemas/RateReply'
              example: |
                case,line,id,grid,box,rating,at_least,pearl,diamond,grade,hardest,techniques,opening_moves,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,2.0,,1.2,1.2,medium,direct_hidden_pair,full_house=20 hidden_single=32 direct_hidden_pair=1,6,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /explain:
    post:
      operationId: explain
      tags:
      - operations
      summary: Explain each puzzle step by step
      description: Gives the steps by which `rate` solves the puzzle, each as data and as a sentence that a reader can check against the grid.
      security:
      - {}
      - token: []
      parameters:
      - name: scale
        in: query
        description: 'The scale: `sukaku` (the default) has the strong-link patterns and large wings that `classic` lacks.'
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: steps
        in: query
        description: How many steps to give, from the first. By default, all.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 100000
        example: 1
      - name: lang
        in: query
        description: The language of the sentences. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
        example: es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExplainReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  steps:
                  - technique: hidden_single
                    rating: 1.2
                    placements:
                    - cell: r2c3
                      digit: 2
                    eliminations: []
                    cells:
                    - r2c3
                    houses:
                    - kind: box
                      number: 1
                      cells:
                      - r1c1
                      - r1c2
                      - r1c3
                      - r2c1
                      - r2c2
                      - r2c3
                      - r3c1
                      - r3c2
                      - r3c3
                    links: []
                    text: En la caja 1, solo r2c3 puede llevar un 2.
                  solved: false
                summary:
                  cases: 1
                  errors: 0
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/ExplainReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","steps":[{"technique":"hidden_single","rating":1.2,"placements":[{"cell":"r2c3","digit":2}],"eliminations":[],"cells":["r2c3"],"houses":[{"kind":"box","number":1,"cells":["r1c1","r1c2","r1c3","r2c1","r2c2","r2c3","r3c1","r3c2","r3c3"]}],"links":[],"text":"En la caja 1, solo r2c3 puede llevar un 2."}],"solved":false}
            text/plain:
              schema:
                $ref: '#/components/schemas/ExplainReply'
              example: |
                Caso 1
                1. En la caja 1, solo r2c3 puede llevar un 2.
            text/csv:
              schema:
                $ref: '#/components/schemas/ExplainReply'
              example: |
                case,line,id,grid,box,steps,solved,at_least,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,"En la caja 1, solo r2c3 puede llevar un 2.",false,,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /hint:
    post:
      operationId: hint
      tags:
      - operations
      summary: Name a player's mistakes, or lead to the next digit
      description: A JSON case may have `entries`, a grid of what the player has written, and `candidates`, the pencil marks. If neither has a mistake, the steps lead from that position to the next digit.
      security:
      - {}
      - token: []
      parameters:
      - name: scale
        in: query
        description: 'The scale: `sukaku` (the default) has the strong-link patterns and large wings that `classic` lacks.'
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: lang
        in: query
        description: The language of the sentences. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
              entries: 48...............................................................................
              candidates:
                r1c3:
                - 1
                - 3
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HintReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  mistakes: []
                  steps:
                  - technique: hidden_single
                    rating: 1.2
                    placements:
                    - cell: r2c3
                      digit: 2
                    eliminations: []
                    cells:
                    - r2c3
                    houses:
                    - kind: box
                      number: 1
                      cells:
                      - r1c1
                      - r1c2
                      - r1c3
                      - r2c1
                      - r2c2
                      - r2c3
                      - r3c1
                      - r3c2
                      - r3c3
                    links: []
                    text: In box 1, only r2c3 can hold a 2.
                  next:
                    cell: r2c3
                    digit: 2
                  solved: false
                summary:
                  cases: 1
                  errors: 0
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/HintReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","mistakes":[],"steps":[{"technique":"hidden_single","rating":1.2,"placements":[{"cell":"r2c3","digit":2}],"eliminations":[],"cells":["r2c3"],"houses":[{"kind":"box","number":1,"cells":["r1c1","r1c2","r1c3","r2c1","r2c2","r2c3","r3c1","r3c2","r3c3"]}],"links":[],"text":"In box 1, only r2c3 can hold a 2."}],"next":{"cell":"r2c3","digit":2},"solved":false}
            text/plain:
              schema:
                $ref: '#/components/schemas/HintReply'
              example: |
                Case 1
                1. In box 1, only r2c3 can hold a 2.
            text/csv:
              schema:
                $ref: '#/components/schemas/HintReply'
              example: |
                case,line,id,grid,box,mistakes,steps,next,solved,at_least,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,,"In box 1, only r2c3 can hold a 2.",cell=r2c3 digit=2,false,,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /canonicalize:
    post:
      operationId: canonicalize
      tags:
      - operations
      summary: Give each grid's canonical form, and find repeats
      description: Two grids have the same row-minlex form just if one is the other relabelled, turned or shuffled. The form never changes, so it can be stored.
      security:
      - {}
      - token: []
      parameters:
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CanonicalizeReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  canonical: '...........1.23.45.2.16.7.8..689..2..1........34...19...7.......5.4...73.935.2...'
                  same_as: null
                  automorphisms: 1
                  transform:
                    transpose: false
                    rows:
                    - 5
                    - 4
                    - 6
                    - 2
                    - 3
                    - 1
                    - 7
                    - 8
                    - 9
                    columns:
                    - 5
                    - 6
                    - 4
                    - 1
                    - 2
                    - 3
                    - 7
                    - 9
                    - 8
                    digits:
                    - 7
                    - 1
                    - 6
                    - 2
                    - 4
                    - 8
                    - 9
                    - 5
                    - 3
                summary:
                  cases: 1
                  errors: 0
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/CanonicalizeReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","canonical":"...........1.23.45.2.16.7.8..689..2..1........34...19...7.......5.4...73.935.2...","same_as":null,"automorphisms":1,"transform":{"transpose":false,"rows":[5,4,6,2,3,1,7,8,9],"columns":[5,6,4,1,2,3,7,9,8],"digits":[7,1,6,2,4,8,9,5,3]}}
            text/plain:
              schema:
                $ref: '#/components/schemas/CanonicalizeReply'
              example: |
                ...........1.23.45.2.16.7.8..689..2..1........34...19...7.......5.4...73.935.2...
            text/csv:
              schema:
                $ref: '#/components/schemas/CanonicalizeReply'
              example: |
                case,line,id,grid,box,canonical,same_as,automorphisms,transform,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,...........1.23.45.2.16.7.8..689..2..1........34...19...7.......5.4...73.935.2...,,1,transpose=false rows=5 4 6 2 3 1 7 8 9 columns=5 6 4 1 2 3 7 9 8 digits=7 1 6 2 4 8 9 5 3,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /analyze:
    post:
      operationId: analyze
      tags:
      - operations
      summary: Find redundant clues, unavoidable sets and a bound on the clues
      description: Takes a puzzle with one solution, or a full grid. Every puzzle for a solution has a clue in each of its unavoidable sets.
      security:
      - {}
      - token: []
      parameters:
      - name: max_size
        in: query
        description: The most cells of an unavoidable set. The default is 12.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 14
        example: 4
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnalyzeReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  minimal: false
                  redundant:
                  - r1c6
                  - r2c4
                  - r2c9
                  - r4c4
                  - r6c1
                  - r6c7
                  - r7c4
                  - r8c6
                  - r9c1
                  redundant_pairs:
                  - - r2c4
                    - r8c6
                  clue_band: usual
                  unavoidable_sets:
                  - - r1c4
                    - r1c8
                    - r2c4
                    - r2c8
                  - - r3c1
                    - r3c3
                    - r8c1
                    - r8c3
                  - - r3c7
                    - r3c8
                    - r6c7
                    - r6c8
                  - - r4c1
                    - r4c3
                    - r7c1
                    - r7c3
                  - - r4c1
                    - r4c4
                    - r6c1
                    - r6c4
                  - - r4c4
                    - r4c5
                    - r7c4
                    - r7c5
                  - - r8c3
                    - r8c5
                    - r9c3
                    - r9c5
                  lower_bound: 5
                  disjoint_sets:
                  - cells:
                    - r1c4
                    - r1c8
                    - r2c4
                    - r2c8
                    clues: 1
                  - cells:
                    - r3c1
                    - r3c3
                    - r8c1
                    - r8c3
                    clues: 1
                  - cells:
                    - r3c7
                    - r3c8
                    - r6c7
                    - r6c8
                    clues: 1
                  - cells:
                    - r4c1
                    - r4c3
                    - r7c1
                    - r7c3
                    clues: 1
                  - cells:
                    - r4c4
                    - r4c5
                    - r7c4
                    - r7c5
                    clues: 1
                summary:
                  cases: 1
                  errors: 0
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/AnalyzeReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","minimal":false,"redundant":["r1c6","r2c4","r2c9","r4c4","r6c1","r6c7","r7c4","r8c6","r9c1"],"redundant_pairs":[["r2c4","r8c6"]],"clue_band":"usual","unavoidable_sets":[["r1c4","r1c8","r2c4","r2c8"],["r3c1","r3c3","r8c1","r8c3"],["r3c7","r3c8","r6c7","r6c8"],["r4c1","r4c3","r7c1","r7c3"],["r4c1","r4c4","r6c1","r6c4"],["r4c4","r4c5","r7c4","r7c5"],["r8c3","r8c5","r9c3","r9c5"]],"lower_bound":5,"disjoint_sets":[{"cells":["r1c4","r1c8","r2c4","r2c8"],"clues":1},{"cells":["r3c1","r3c3","r8c1","r8c3"],"clues":1},{"cells":["r3c7","r3c8","r6c7","r6c8"],"clues":1},{"cells":["r4c1","r4c3","r7c1","r7c3"],"clues":1},{"cells":["r4c4","r4c5","r7c4","r7c5"],"clues":1}]}
            text/plain:
              schema:
                $ref: '#/components/schemas/AnalyzeReply'
              example: |
                Case 1
                Clues: 28 (usual)
                Minimal: no
                Redundant clues: r1c6 r2c4 r2c9 r4c4 r6c1 r6c7 r7c4 r8c6 r9c1
                Redundant pairs: r2c4+r8c6
                Unavoidable sets of up to 4 cells: 7
                Lower bound: 5 clues
                  1 in r1c4 r1c8 r2c4 r2c8
                  1 in r3c1 r3c3 r8c1 r8c3
                  1 in r3c7 r3c8 r6c7 r6c8
                  1 in r4c1 r4c3 r7c1 r7c3
                  1 in r4c4 r4c5 r7c4 r7c5
            text/csv:
              schema:
                $ref: '#/components/schemas/AnalyzeReply'
              example: |
                case,line,id,grid,box,minimal,redundant,redundant_pairs,clue_band,unavoidable_sets,lower_bound,disjoint_sets,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,false,r1c6 r2c4 r2c9 r4c4 r6c1 r6c7 r7c4 r8c6 r9c1,r2c4 r8c6,usual,r1c4 r1c8 r2c4 r2c8; r3c1 r3c3 r8c1 r8c3; r3c7 r3c8 r6c7 r6c8; r4c1 r4c3 r7c1 r7c3; r4c1 r4c4 r6c1 r6c4; r4c4 r4c5 r7c4 r7c5; r8c3 r8c5 r9c3 r9c5,5,cells=r1c4 r1c8 r2c4 r2c8 clues=1; cells=r3c1 r3c3 r8c1 r8c3 clues=1; cells=r3c7 r3c8 r6c7 r6c8 clues=1; cells=r4c1 r4c3 r7c1 r7c3 clues=1; cells=r4c4 r4c5 r7c4 r7c5 clues=1,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /repair:
    post:
      operationId: repair
      tags:
      - operations
      summary: Mend each puzzle with the fewest edits
      description: Adds, removes or changes clues until the puzzle passes the rules, by default those of `publish`, or of `book` for a PDF, a picture or a word processor's file. The result's `grid` is the mended puzzle, or else the input.
      security:
      - {}
      - token: []
      parameters:
      - name: max_edits
        in: query
        description: The most edits. The default is 10.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
        example: 4
      - name: profile
        in: query
        description: 'The rules to start from. `nikoli`: at most 32 clues (9x9 only) and half-turn symmetry. `sound`: one solution, a right answer, no repeat. `publish`: both. `book`: `sound`, and no near copy, wrong level, missing or spare answer, or wrong number, pointer or count. The default is `book` for a PDF, a picture, a word processor''s file or a report. Otherwise it is `nikoli` for checking, and `publish` for generating and repairing, though `sound` for repairing a variant.'
        schema:
          type: string
          enum:
          - nikoli
          - sound
          - publish
          - book
      - name: max_clues
        in: query
        description: The most clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: min_clues
        in: query
        description: The fewest clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: symmetry
        in: query
        description: The symmetry of the pattern of clues. `mirror_horizontal` swaps top and bottom.
        schema:
          type: string
          enum:
          - none
          - rotate180
          - rotate90
          - mirror_horizontal
          - mirror_vertical
          - diagonal
          - antidiagonal
          - dihedral
      - name: minimal
        in: query
        description: '`clues`: no single clue can go. `symmetric`: no set of partner clues can go.'
        schema:
          type: string
          enum:
          - clues
          - symmetric
      - name: grade
        in: query
        description: 'The grade: `easy` is below 1.5, `medium` below 2.5 and `hard` below 5.0.'
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
          - diabolical
      - name: min_rating
        in: query
        description: The lowest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: max_rating
        in: query
        description: The highest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: scale
        in: query
        description: The scale of grades and ratings. The default is `sukaku`.
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: levels
        in: query
        description: The names of your own levels, each with its lowest rating, such as `Easy:1.0,Medium:1.6,Hard:2.6`. A printed level must then match.
        schema:
          type: string
          pattern: ^[^,]+:[0-9.]+(,[^,]+:[0-9.]+)*$
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RepairReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
                  status: repaired
                  edits:
                  - cell: r7c4
                    from: 0
                    to: 1
                  optimal: true
                  guess: false
                  alternatives: []
                  solution: '481569237672381954395472618749216385156893472238754169967125843523648791814937526'
                summary:
                  cases: 1
                  errors: 0
                profile: publish
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/RepairReply'
              example: |
                {"case":1,"line":1,"grid":"...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...","status":"repaired","edits":[{"cell":"r7c4","from":0,"to":1}],"optimal":true,"guess":false,"alternatives":[],"solution":"481569237672381954395472618749216385156893472238754169967125843523648791814937526"}
            text/plain:
              schema:
                $ref: '#/components/schemas/RepairReply'
              example: |
                ...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7... r7c4=1
            text/csv:
              schema:
                $ref: '#/components/schemas/RepairReply'
              example: |
                case,line,id,grid,box,status,edits,optimal,alternatives,reason,solution,error,file,sheet,page,level,answer_at,notes,regions,constraints,guess,overlap,folio,accepted,sums,alternative_sums
                1,1,,...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...,,repaired,cell=r7c4 from=0 to=1,true,,,'481569237672381954395472618749216385156893472238754169967125843523648791814937526,,,,,,,,,,false,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /generate:
    post:
      operationId: generate
      tags:
      - operations
      summary: Make puzzles to order
      description: 'Makes inequivalent puzzles that pass the rules, by default those of `publish`. A grid as input is a pattern: the puzzles have clues exactly in its filled cells. `variant` makes X, jigsaw, windoku, killer and odd-even puzzles. The seed is reported, and gives the same puzzles again.'
      security:
      - {}
      - token: []
      parameters:
      - name: count
        in: query
        description: How many puzzles to make. The default is 1.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000
        example: 2
      - name: seed
        in: query
        description: The same seed and options give the same puzzles. By default one is drawn.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740991
        example: 7
      - name: technique
        in: query
        description: A technique that solving the puzzle must need.
        schema:
          type: string
          enum:
          - full_house
          - hidden_single
          - direct_pointing
          - direct_claiming
          - direct_hidden_pair
          - naked_single
          - direct_hidden_triple
          - pointing
          - claiming
          - naked_pair
          - x_wing
          - hidden_pair
          - naked_triple
          - swordfish
          - hidden_triple
          - skyscraper
          - two_string_kite
          - turbot_fish
          - grouped_strong_links
          - xy_wing
          - xyz_wing
          - unique_rectangle
          - unique_loop
          - naked_quad
          - jellyfish
          - hidden_quad
          - three_strong_links
          - wxyz_wing
          - bug
          - vwxyz_wing
          - aligned_pair_exclusion
          - x_cycle
          - y_cycle
          - x_chain
          - mixed_cycle
          - forcing_chain
          - aligned_triple_exclusion
          - nishio
          - cell_forcing_chains
          - house_forcing_chains
          - dynamic_chains
          - dynamic_chains_plus
          - generalized_intersection
          - cage_remainder
          - cage_combination
          - cage_pointing
          - cage_overlap
          - innies_and_outies
      - name: level
        in: query
        description: 'The level that the puzzles are to be printed with: one of `levels`, or else a usual word such as `Tough`. It sets the difficulty.'
        schema:
          type: string
          maxLength: 1000
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: profile
        in: query
        description: 'The rules to start from. `nikoli`: at most 32 clues (9x9 only) and half-turn symmetry. `sound`: one solution, a right answer, no repeat. `publish`: both. `book`: `sound`, and no near copy, wrong level, missing or spare answer, or wrong number, pointer or count. The default is `book` for a PDF, a picture, a word processor''s file or a report. Otherwise it is `nikoli` for checking, and `publish` for generating and repairing, though `sound` for repairing a variant.'
        schema:
          type: string
          enum:
          - nikoli
          - sound
          - publish
          - book
      - name: max_clues
        in: query
        description: The most clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: min_clues
        in: query
        description: The fewest clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: symmetry
        in: query
        description: The symmetry of the pattern of clues. `mirror_horizontal` swaps top and bottom.
        schema:
          type: string
          enum:
          - none
          - rotate180
          - rotate90
          - mirror_horizontal
          - mirror_vertical
          - diagonal
          - antidiagonal
          - dihedral
      - name: minimal
        in: query
        description: '`clues`: no single clue can go. `symmetric`: no set of partner clues can go.'
        schema:
          type: string
          enum:
          - clues
          - symmetric
      - name: grade
        in: query
        description: 'The grade: `easy` is below 1.5, `medium` below 2.5 and `hard` below 5.0.'
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
          - diabolical
        example: medium
      - name: min_rating
        in: query
        description: The lowest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: max_rating
        in: query
        description: The highest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: scale
        in: query
        description: The scale of grades and ratings. The default is `sukaku`.
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: levels
        in: query
        description: The names of your own levels, each with its lowest rating, such as `Easy:1.0,Medium:1.6,Hard:2.6`. A printed level must then match.
        schema:
          type: string
          pattern: ^[^,]+:[0-9.]+(,[^,]+:[0-9.]+)*$
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Nothing, or `{}` for a JSON reply. A grid is a pattern for the clues.
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
              - $ref: '#/components/schemas/NoPattern'
            example: {}
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Seed:
              $ref: '#/components/headers/Givens-Seed'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerateReply'
              example:
                seed: 7
                results:
                - case: 1
                  grid: 1.453..9.6........329..7......36..57..3...9..76..45......6..185........9.1..586.2
                  solution: '174536298685294371329817564298361457543782916761945823432679185856123749917458632'
                  clues: 30
                  rating: 1.5
                  grade: medium
                - case: 2
                  grid: 8..5.6..4...3...1....1..69...3......62.4.9.35......7...96..1....4...8...1..6.3..7
                  solution: '831596274269374518574182693453867129627419835918235746396751482745928361182643957'
                  clues: 26
                  rating: 2.3
                  grade: medium
                summary:
                  cases: 2
                  errors: 0
                profile: publish
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/GenerateReply'
              example: |
                {"case":1,"grid":"1.453..9.6........329..7......36..57..3...9..76..45......6..185........9.1..586.2","solution":"174536298685294371329817564298361457543782916761945823432679185856123749917458632","clues":30,"rating":1.5,"grade":"medium"}
                {"case":2,"grid":"8..5.6..4...3...1....1..69...3......62.4.9.35......7...96..1....4...8...1..6.3..7","solution":"831596274269374518574182693453867129627419835918235746396751482745928361182643957","clues":26,"rating":2.3,"grade":"medium"}
            text/plain:
              schema:
                $ref: '#/components/schemas/GenerateReply'
              example: |
                1.453..9.6........329..7......36..57..3...9..76..45......6..185........9.1..586.2
                8..5.6..4...3...1....1..69...3......62.4.9.35......7...96..1....4...8...1..6.3..7
            text/csv:
              schema:
                $ref: '#/components/schemas/GenerateReply'
              example: |
                case,line,id,grid,box,solution,clues,rating,at_least,grade,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,,,1.453..9.6........329..7......36..57..3...9..76..45......6..185........9.1..586.2,,'174536298685294371329817564298361457543782916761945823432679185856123749917458632,30,1.5,,medium,,,,,,,,,,,,
                2,,,8..5.6..4...3...1....1..69...3......62.4.9.35......7...96..1....4...8...1..6.3..7,,'831596274269374518574182693453867129627419835918235746396751482745928361182643957,26,2.3,,medium,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /duidoku:
    post:
      operationId: duidoku
      tags:
      - operations
      summary: Find the best move in a Duidoku position
      description: Two players take turns to write a digit that clashes with nothing, and whoever cannot move loses. The outcome is for the side to move, and is `unknown` without a proof.
      security:
      - {}
      - token: []
      parameters:
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: format
        in: query
        description: The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. The `default` of the schema is what a generated client should send.
        schema:
          type: string
          enum:
          - json
          - ndjson
          - text
          - csv
          default: json
      - name: grids
        in: query
        description: 'How JSON writes a grid: as one string (the default) or as rows of numbers.'
        schema:
          type: string
          enum:
          - string
          - rows
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - 1...............
          text/plain:
            schema:
              type: string
            example: 1...............
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DuidokuReply'
              example:
                results:
                - case: 1
                  line: 1
                  grid: 1...............
                  box: 2x2
                  move:
                    cell: r4c4
                    digit: 1
                  outcome: win
                summary:
                  cases: 1
                  errors: 0
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/DuidokuReply'
              example: |
                {"case":1,"line":1,"grid":"1...............","box":"2x2","move":{"cell":"r4c4","digit":1},"outcome":"win"}
            text/plain:
              schema:
                $ref: '#/components/schemas/DuidokuReply'
              example: |
                r4c4=1 win
            text/csv:
              schema:
                $ref: '#/components/schemas/DuidokuReply'
              example: |
                case,line,id,grid,box,move,outcome,error,file,sheet,page,level,answer_at,notes,regions,constraints,overlap,folio,accepted
                1,1,,1...............,2x2,cell=r4c4 digit=1,win,,,,,,,,,,,,
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /convert:
    post:
      operationId: convert
      tags:
      - operations
      summary: Write the puzzles in another format
      description: Keeps labels, levels and answers where the format has a place for them, and a note says where it has none. It is refused if any case is unreadable, is cut by its page, or does not fit the format.
      security:
      - {}
      - token: []
      parameters:
      - name: to
        in: query
        description: The format to write. The default is `line`.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
        example: grid
      - name: spreadsheet
        in: query
        description: How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        schema:
          type: boolean
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The file. Its `Content-Type` is that of its format, and any of them can be read as bytes.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Content-Disposition:
              $ref: '#/components/headers/Content-Disposition'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            text/plain:
              schema:
                type: string
                format: binary
            application/json:
              schema:
                type: object
            text/csv:
              schema:
                type: string
                format: binary
            application/xml:
              schema:
                type: string
                format: binary
            application/x-latex:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /render:
    post:
      operationId: render
      tags:
      - operations
      summary: Draw grids as SVG, PNG or PDF, or print a book
      description: A book follows the rules of print-on-demand services. It is refused if any case is unreadable, or if a puzzle does not have exactly one solution and `faults` does not ask for a marked copy.
      security:
      - {}
      - token: []
      parameters:
      - name: format
        in: query
        description: '`svg` and `png` draw one case, and `pdf` a book. By default one case is SVG, unless an option of books is given.'
        schema:
          type: string
          enum:
          - svg
          - png
          - pdf
        example: pdf
      - name: pack
        in: query
        description: Give one file for each grid, in the `format` given or else as SVG. With `answers`, each answer has a file too.
        schema:
          type: string
          enum:
          - zip
      - name: by_label
        in: query
        description: Name the files of a pack by the labels of their puzzles, and not by their numbers.
        schema:
          type: boolean
      - name: crop
        in: query
        description: Make a PDF of one grid, cropped to it, in place of a book.
        schema:
          type: boolean
      - name: pixels
        in: query
        description: The width of a picture, in pixels. The default is 720. It is square, but for the rules under a variant.
        schema:
          type: integer
          format: int64
          minimum: 10
          maximum: 4096
      - name: millimetres
        in: query
        description: The width of a picture or a cropped PDF when it is printed.
        schema:
          type: number
          minimum: 10.0
          maximum: 1000.0
      - name: dpi
        in: query
        description: The resolution of a picture, in pixels to the inch. The default is 300.
        schema:
          type: integer
          format: int64
          minimum: 10
          maximum: 2400
      - name: answers
        in: query
        description: Fill in the solution of a picture, or put the answers at the back of a book.
        schema:
          type: boolean
        example: true
      - name: faults
        in: query
        description: Mark the cells that break the rules, by default those of `publish`. Only such a marked copy may hold a puzzle without exactly one solution.
        schema:
          type: boolean
      - name: lang
        in: query
        description: The language of a book's own words and of a variant's rules. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: page
        in: query
        description: 'The trim size of a book: `a4` (the default), `a5`, `letter`, or any width and height, such as `6x9`, `5.5x8.5in`, `15x21cm` or `170x240mm`. A side over 12 needs its unit.'
        schema:
          type: string
          pattern: ^(a4|a5|letter|[0-9.]{1,6}x[0-9.]{1,6}(in|mm|cm)?)$
        example: 6x9
      - name: per_page
        in: query
        description: Puzzles on a page. The default suits the page and the grids.
        schema:
          type: string
          enum:
          - '1'
          - '2'
          - '4'
          - '6'
      - name: title
        in: query
        description: The title of a book.
        schema:
          type: string
          maxLength: 1000
      - name: subtitle
        in: query
        description: The line under the title. By default it counts the puzzles.
        schema:
          type: string
          maxLength: 1000
      - name: author
        in: query
        description: The author, for the title and copyright pages.
        schema:
          type: string
          maxLength: 1000
      - name: imprint
        in: query
        description: The publisher, for the title and copyright pages.
        schema:
          type: string
          maxLength: 1000
      - name: isbn
        in: query
        description: The ISBN, for the copyright page. Its check digit must be right.
        schema:
          type: string
          pattern: ^[0-9][0-9 -]{8,15}[0-9Xx]$
      - name: copyright
        in: query
        description: The copyright notice, such as `2027 Ana Ruiz. All rights reserved.` By default it names the author.
        schema:
          type: string
          maxLength: 1000
      - name: front_matter
        in: query
        description: '`true` adds the contents and how to play to the title and copyright pages. `false` leaves out all four.'
        schema:
          type: boolean
      - name: rules_page
        in: query
        description: Print how to play. A book with variants has that by default.
        schema:
          type: boolean
      - name: contents
        in: query
        description: Print the contents.
        schema:
          type: boolean
      - name: first_page
        in: query
        description: The number of the first page, for a book that has front matter of its own. Ours is then left out, unless it is asked for.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 828
      - name: sections
        in: query
        description: Group the puzzles from easy to hard, by their printed levels or else by their grades.
        schema:
          type: boolean
      - name: labels
        in: query
        description: Print each puzzle's id and printed level. The default is `true`.
        schema:
          type: boolean
      - name: grades
        in: query
        description: Print each puzzle's grade, or its level among `levels`.
        schema:
          type: boolean
      - name: large_print
        in: query
        description: Print digits of at least 18 pt.
        schema:
          type: boolean
      - name: preview
        in: query
        description: Give only this page of the book, from 1 in the order of the file, as SVG.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 828
      - name: profile
        in: query
        description: 'The rules to start from. `nikoli`: at most 32 clues (9x9 only) and half-turn symmetry. `sound`: one solution, a right answer, no repeat. `publish`: both. `book`: `sound`, and no near copy, wrong level, missing or spare answer, or wrong number, pointer or count. The default is `book` for a PDF, a picture, a word processor''s file or a report. Otherwise it is `nikoli` for checking, and `publish` for generating and repairing, though `sound` for repairing a variant.'
        schema:
          type: string
          enum:
          - nikoli
          - sound
          - publish
          - book
      - name: max_clues
        in: query
        description: The most clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: min_clues
        in: query
        description: The fewest clues.
        schema:
          type: integer
          format: int64
          minimum: 0
          maximum: 625
      - name: symmetry
        in: query
        description: The symmetry of the pattern of clues. `mirror_horizontal` swaps top and bottom.
        schema:
          type: string
          enum:
          - none
          - rotate180
          - rotate90
          - mirror_horizontal
          - mirror_vertical
          - diagonal
          - antidiagonal
          - dihedral
      - name: minimal
        in: query
        description: '`clues`: no single clue can go. `symmetric`: no set of partner clues can go.'
        schema:
          type: string
          enum:
          - clues
          - symmetric
      - name: grade
        in: query
        description: 'The grade: `easy` is below 1.5, `medium` below 2.5 and `hard` below 5.0.'
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
          - diabolical
      - name: min_rating
        in: query
        description: The lowest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: max_rating
        in: query
        description: The highest rating.
        schema:
          type: number
          minimum: 0.0
          maximum: 20.0
      - name: scale
        in: query
        description: The scale of grades and ratings. The default is `sukaku`.
        schema:
          type: string
          enum:
          - sukaku
          - classic
      - name: levels
        in: query
        description: The names of your own levels, each with its lowest rating, such as `Easy:1.0,Medium:1.6,Hard:2.6`. A printed level must then match.
        schema:
          type: string
          pattern: ^[^,]+:[0-9.]+(,[^,]+:[0-9.]+)*$
      - name: input
        in: query
        description: The format of the input. By default it is told from the bytes.
        schema:
          type: string
          enum:
          - judge
          - line
          - grid
          - json
          - csv
          - sdk
          - opensudoku
          - ipuz
          - latex
          - fpuzzles
          - solo
      - name: size
        in: query
        description: The side of the grids. By default it is inferred.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 25
      - name: box
        in: query
        description: The width and height of a box, such as `3x2`, or `none` for a Latin square. By default the squarest box, wide rather than tall.
        schema:
          type: string
          pattern: ^(none|[0-9]{1,2}x[0-9]{1,2})$
      - name: symbols
        in: query
        description: The characters that stand for the digits, in order, in the input and in the reply.
        schema:
          type: string
          pattern: ^.{1,25}$
      - name: pair_answers
        in: query
        description: Whether full grids are the answers to the puzzles of the request. By default they are where a heading, a sheet, a file's name or the layout says so.
        schema:
          type: boolean
      - name: skip_pages
        in: query
        description: Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`. `2:5` is page 5 of the second file alone.
        schema:
          type: string
          pattern: ^[0-9:,-]*$
      - name: as_read
        in: query
        description: 'Keep what the file holds beside each grid: its answer, its own symbols, its other columns, and the text of an unreadable case. A JSON result then has `as_read`.'
        schema:
          type: boolean
      - name: variant
        in: query
        description: 'Rules that every case has beside its own, with commas between them: `x`, `diagonal`, `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`, `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.'
        schema:
          type: string
          pattern: ^[a-z_]+(,[a-z_]+)*$
      - name: strict
        in: query
        description: Hold the input to the letter of the judge problem, and refuse whatever a contestant's program could not read.
        schema:
          type: boolean
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: case_timeout
        in: query
        description: Seconds for one case. On a server the default is 5.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Cases'
              - $ref: '#/components/schemas/Case'
            example:
              grids:
              - '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          text/plain:
            schema:
              type: string
            example: '...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...'
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      responses:
        '200':
          description: The file. Its `Content-Type` is that of its format, and any of them can be read as bytes.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Content-Disposition:
              $ref: '#/components/headers/Content-Disposition'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/pdf:
              schema:
                type: string
                format: binary
            application/zip:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /show:
    post:
      operationId: show
      tags:
      - operations
      summary: Draw a page of a PDF or a picture as it is read
      description: Gives a grey picture of what prints on one page, inside an SVG whose `viewBox` is in the units of `bounds`. Its `data-pages` says how many pages the file has.
      security:
      - {}
      - token: []
      parameters:
      - name: page
        in: query
        description: The page, by its place in the file. The default is 1.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 100000
        example: 1
      - name: pixels
        in: query
        description: The longer side of the picture, in pixels. The default is 1400.
        schema:
          type: integer
          format: int64
          minimum: 100
          maximum: 3500
      - name: timeout
        in: query
        description: Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
      - name: lang
        in: query
        description: The language of the messages. The default is `en`.
        schema:
          type: string
          enum:
          - en
          - es
      - name: X-Request-Id
        in: header
        description: An id of your own for the log, which the reply repeats.
        schema:
          type: string
      - name: Content-Encoding
        in: header
        description: Says that the body is compressed, which is also told from its bytes.
        schema:
          type: string
          enum:
          - gzip
          - identity
      requestBody:
        description: One PDF or picture. An SVG may be sent as text.
        required: true
        content:
          text/plain:
            schema:
              type: string
            example: <svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle cx="45" cy="45" r="40"/></svg>
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: The file. Its `Content-Type` is that of its format, and any of them can be read as bytes.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            Content-Disposition:
              $ref: '#/components/headers/Content-Disposition'
            Givens-Note:
              $ref: '#/components/headers/Givens-Note'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            image/svg+xml:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Status400'
        '401':
          $ref: '#/components/responses/Status401'
        '408':
          $ref: '#/components/responses/Status408'
        '413':
          $ref: '#/components/responses/Status413'
        '415':
          $ref: '#/components/responses/Status415'
        '422':
          $ref: '#/components/responses/Status422'
        '503':
          $ref: '#/components/responses/Status503'
  /healthz:
    get:
      operationId: healthz
      tags:
      - probes
      summary: Whether the process is alive
      responses:
        '200':
          description: The reply.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            text/plain:
              schema:
                type: string
  /readyz:
    get:
      operationId: readyz
      tags:
      - probes
      summary: Whether the server takes new work. It fails from SIGTERM on
      responses:
        '200':
          description: The reply.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            text/plain:
              schema:
                type: string
        '503':
          $ref: '#/components/responses/Status503'
  /metrics:
    get:
      operationId: metrics
      tags:
      - probes
      summary: Prometheus metrics
      responses:
        '200':
          description: The reply.
          headers:
            Givens-Version:
              $ref: '#/components/headers/Givens-Version'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/openmetrics-text:
              schema:
                type: string
components:
  schemas:
    Accepted:
      oneOf:
      - $ref: '#/components/schemas/Violation'
      - $ref: '#/components/schemas/CaseError'
      description: A finding that `accept` has named.
    AnalyzeReply:
      type: object
      required:
      - results
      - summary
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/AnalyzeResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
    AnalyzeResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - minimal
      - redundant
      - redundant_pairs
      - clue_band
      - unavoidable_sets
      - lower_bound
      - disjoint_sets
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        minimal:
          type: boolean
          description: Whether every clue is needed.
        redundant:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The clues of which any one can go while the solution stays unique.
        redundant_pairs:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Cell'
          description: |-
            The pairs of clues, partners under a half turn, of which any one pair can go. The centre is
            its own partner and stands alone. A clue whose partner is blank is in no pair.
        clue_band:
          oneOf:
          - $ref: '#/components/schemas/ClueBand'
            description: Where the number of clues stands among setters. Null for any shape but the usual 9x9.
          - type: 'null'
        unavoidable_sets:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Cell'
          description: |-
            Every minimal unavoidable set of the solution with at most `max_size` cells, smallest first.
            The digits of such a set can be rearranged into another solution, so it must hold a clue.
        lower_bound:
          type: integer
          description: No puzzle with this solution has fewer clues. The true minimum is usually higher.
          minimum: 0
        disjoint_sets:
          type: array
          items:
            $ref: '#/components/schemas/DisjointSet'
          description: 'The proof of `lower_bound`: sets that share no cell, whose `clues` add up to it.'
    BareVerdict:
      type: object
      description: Words that the book does not bear out, or a case whose error was accepted.
      required:
      - case
      - verdict
      - valid
      - violations
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        verdict:
          $ref: '#/components/schemas/Verdict'
        valid:
          type: boolean
          description: Whether the verdict is `SI`.
        violations:
          type: array
          items:
            $ref: '#/components/schemas/Violation'
        accepted:
          type: array
          items:
            $ref: '#/components/schemas/Accepted'
      additionalProperties: false
    Candidate:
      type: object
      description: A digit in a cell.
      required:
      - cell
      - digit
      properties:
        cell:
          $ref: '#/components/schemas/Cell'
          description: The cell.
        digit:
          type: integer
          format: int32
          description: The digit, from 1.
          maximum: 25
          minimum: 1
    CanonicalizeReply:
      type: object
      required:
      - results
      - summary
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/CanonicalizeResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
    CanonicalizeResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - canonical
      - same_as
      - automorphisms
      - transform
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        canonical:
          $ref: '#/components/schemas/Grid'
          description: The row-minlex form.
        same_as:
          type:
          - integer
          - 'null'
          format: int32
          description: The first earlier case with the same form, or null.
          minimum: 0
        automorphisms:
          type: integer
          format: int64
          description: The number of moves of cells that some relabelling turns back into the same grid.
          minimum: 0
        transform:
          $ref: '#/components/schemas/Transform'
    Case:
      type: object
      description: A grid and what is known of it. `puzzle`, `task` and `board` are other names for `grid`.
      required:
      - grid
      properties:
        grid:
          $ref: '#/components/schemas/Grid'
        id:
          type: string
          maxLength: 1000
          description: A label, which the result repeats.
        level:
          type: string
          description: The level that is printed with it, such as `Easy`.
        solution:
          $ref: '#/components/schemas/Grid'
        entries:
          $ref: '#/components/schemas/Grid'
        candidates:
          type: object
          description: 'For `/hint`, beside `entries`: the player''s pencil marks. A cell that is left out has every candidate that the digits allow.'
          additionalProperties:
            type: array
            items:
              type: integer
              minimum: 1
              maximum: 25
          examples:
          - r2c3:
            - 1
            - 5
        regions:
          type: string
          description: 'The regions of a jigsaw, in place of boxes: one symbol for each cell.'
        overlap:
          $ref: '#/components/schemas/Overlap'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant.
        box:
          type: string
          description: The width and height of a box, such as `3x2`, or `none`.
    CaseError:
      type: object
      required:
      - code
      - message
      properties:
        code:
          $ref: '#/components/schemas/ErrorCode'
          description: The kind, for programs.
        message:
          type: string
          description: The place and the cause, for people.
        key:
          $ref: '#/components/schemas/Key'
          description: What `accept` takes to let this case pass. A timeout has none.
    Cases:
      type: object
      description: Cases. A grid may also be an array of row strings, or a flat array of cells.
      required:
      - grids
      properties:
        grids:
          type: array
          description: The puzzles to work on.
          items:
            oneOf:
            - $ref: '#/components/schemas/Grid'
            - $ref: '#/components/schemas/Case'
        catalogue:
          type: array
          description: What was published before. It is looked in for copies, and gets no results.
          items:
            oneOf:
            - $ref: '#/components/schemas/Grid'
            - $ref: '#/components/schemas/Case'
        original:
          type: array
          description: The approved manuscript, which the grids and their answers must match.
          items:
            oneOf:
            - $ref: '#/components/schemas/Grid'
            - $ref: '#/components/schemas/Case'
    Cell:
      type: string
      description: A cell by row and column, both counted from 1.
      examples:
      - r3c6
      pattern: ^r[0-9]{1,2}c[0-9]{1,2}$
    ClueBand:
      type: string
      description: Where the number of clues of a 9x9 puzzle stands among setters.
      enum:
      - minimum
      - exceptional
      - sparse
      - usual
      - dense
    Constraint:
      type: object
      description: A rule beside rows, columns and boxes. Its `type` decides which other members it has.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/ConstraintKind'
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Its cells. Those of a line are in order, from the bulb if it has one.
        sum:
          type: integer
          format: int32
          description: The total of a `cage`, `little_killer` or `sandwich`. A cage may lack it.
          minimum: 0
        digits:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The digits of `candidates` or of a `quadruple`.
        value:
          type: integer
          format: int32
          description: |-
            The difference of a `white_dot` (by default 1), the factor of a `black_dot` (2), or the least
            difference on a `whisper` (half the side, rounded up).
          minimum: 0
        bulb:
          type: integer
          format: int32
          description: How many cells of an `arrow` are its bulb, by default 1.
          minimum: 0
      additionalProperties: false
    ConstraintKind:
      type: string
      description: The `type` of a constraint.
      enum:
      - x
      - diagonal
      - antidiagonal
      - windoku
      - disjoint
      - anti_knight
      - anti_king
      - non_consecutive
      - all_black_dots
      - all_xv
      - region
      - odd
      - even
      - candidates
      - cage
      - little_killer
      - sandwich
      - quadruple
      - white_dot
      - black_dot
      - sum_x
      - sum_v
      - greater
      - thermo
      - arrow
      - palindrome
      - renban
      - whisper
      - between
    DisjointSet:
      type: object
      description: Cells among which every puzzle for a solution has some clues.
      required:
      - cells
      - clues
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells, in reading order.
        clues:
          type: integer
          description: 'The clues that they need at least: 1, or 2 if any one clue leaves the rest unavoidable.'
          minimum: 0
    DuidokuReply:
      type: object
      required:
      - results
      - summary
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/DuidokuResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
    DuidokuResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - move
      - outcome
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        move:
          oneOf:
          - $ref: '#/components/schemas/Candidate'
            description: The best move found, or null if no move is legal.
          - type: 'null'
        outcome:
          $ref: '#/components/schemas/Outcome'
          description: The outcome for the side to move.
    Edit:
      type: object
      description: One clue added, removed or changed.
      required:
      - cell
      - from
      - to
      properties:
        cell:
          $ref: '#/components/schemas/Cell'
          description: Where.
        from:
          type: integer
          format: int32
          description: The digit that was there, or 0 if a clue is added.
          minimum: 0
        to:
          type: integer
          format: int32
          description: The digit that is there now, or 0 if the clue is removed.
          minimum: 0
    ErrorCode:
      type: string
      description: The kind of a [`CaseError`].
      enum:
      - unreadable
      - timeout
      - not_unique
      - clash
      - repeat
      - unsupported
      - missing
    ExplainReply:
      type: object
      required:
      - results
      - summary
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/ExplainResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
    ExplainResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - steps
      - solved
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: The steps, in order.
        solved:
          type: boolean
          description: Whether the steps fill the grid.
        at_least:
          $ref: '#/components/schemas/Rating'
          description: Where the next step needs more than the solver knows, a value that it reaches.
    FailedCase:
      type: object
      description: A case that got no answer.
      required:
      - case
      - error
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        error:
          $ref: '#/components/schemas/CaseError'
    GenerateReply:
      type: object
      required:
      - results
      - summary
      - seed
      - profile
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/GenerateResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        seed:
          type: integer
          format: int64
          description: Gives the same puzzles again. It is also in the header `Givens-Seed`.
        profile:
          $ref: '#/components/schemas/Profile'
    GenerateResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - solution
      - clues
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        solution:
          $ref: '#/components/schemas/Grid'
        clues:
          type: integer
          description: The number of filled cells.
          minimum: 0
        rating:
          $ref: '#/components/schemas/Rating'
          description: The rating, if a difficulty was asked for and the scale reaches it.
        at_least:
          $ref: '#/components/schemas/Rating'
          description: What the rating is known to reach, if the puzzle is beyond the scale.
        grade:
          $ref: '#/components/schemas/Grade'
          description: The grade, if a difficulty was asked for.
    Grade:
      type: string
      description: The word that a publisher prints beside a puzzle.
      enum:
      - easy
      - medium
      - hard
      - diabolical
    Grid:
      oneOf:
      - type: string
      - type: array
        items:
          type: array
          items:
            oneOf:
            - type: integer
            - type: string
              enum:
              - '#'
      description: One string in reading order, with `.` for a blank and `1`-`9`, then `A`-`P`, for digits; or, with `grids=rows`, rows of numbers with 0 for a blank. Either has `#` outside the grids of an `overlap`.
    HintReply:
      type: object
      required:
      - results
      - summary
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/HintResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
    HintResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - mistakes
      - steps
      - solved
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        mistakes:
          type: array
          items:
            $ref: '#/components/schemas/Mistake'
          description: What contradicts the solution, in reading order. If there is any, there are no steps.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: The steps from the player's position. The last one writes `next`, unless there is `at_least`.
        next:
          $ref: '#/components/schemas/Candidate'
          description: The digit to write. Left out where there are mistakes, or the grid is full.
        solved:
          type: boolean
          description: Whether the grid is full and right once the steps are taken.
        at_least:
          $ref: '#/components/schemas/Rating'
          description: |-
            Where no known technique reaches a digit, a value that the missing step reaches. `next` is
            then taken from the solution.
    House:
      type: object
      description: A house that a step reasons about.
      required:
      - kind
      - number
      - cells
      properties:
        kind:
          type: string
          description: |-
            `row`, `column` or `box`. In a variant also `region`, or `extra` for a diagonal, a window or
            any other house that a constraint adds.
        number:
          type: integer
          format: int32
          description: Its number among those of its kind, from 1.
          minimum: 0
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Its cells, in reading order.
    Key:
      type: string
      description: A short token that names one finding, wherever its page moves.
      example: 3fa95c01d7
    Link:
      type: object
      description: One inference of a chain, to draw as an arrow.
      required:
      - from
      - to
      - kind
      - chain
      properties:
        from:
          $ref: '#/components/schemas/LinkEnd'
          description: The premise. Where an inference needs several, each has a link to it.
        to:
          $ref: '#/components/schemas/LinkEnd'
          description: What follows.
        kind:
          $ref: '#/components/schemas/LinkKind'
          description: Whether `to` follows as true or as false.
        chain:
          type: integer
          description: Which of the step's chains it is in, from 1.
          minimum: 0
    LinkEnd:
      type: object
      description: A digit in one cell, or somewhere in a group of cells.
      required:
      - cells
      - digit
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cell, or the cells of the group.
        digit:
          type: integer
          format: int32
          description: The digit, from 1.
          maximum: 25
          minimum: 1
    LinkKind:
      type: string
      description: A `strong` link makes the candidate at its end true, and a `weak` one makes it false.
      enum:
      - strong
      - weak
    Mistake:
      type: object
      description: A digit that was wrongly written or wrongly struck.
      required:
      - cell
      - digit
      - kind
      properties:
        cell:
          $ref: '#/components/schemas/Cell'
          description: Where it is.
        digit:
          type: integer
          format: int32
          description: The wrong digit of an `entry`, or the true digit that a `candidate` mistake has struck.
          maximum: 25
          minimum: 1
        kind:
          $ref: '#/components/schemas/MistakeKind'
          description: What the player did.
    MistakeKind:
      type: string
      description: '`entry` is a wrong digit in a cell, and `candidate` pencil marks that lack the true digit.'
      enum:
      - entry
      - candidate
    NoPattern:
      type: object
      description: A request for puzzles of any pattern.
      properties:
        catalogue:
          type: array
          description: What was published before, and is not to be made again.
          items:
            oneOf:
            - $ref: '#/components/schemas/Grid'
            - $ref: '#/components/schemas/Case'
    Outcome:
      type: string
      description: How the game ends for the side to move, if both sides play their best.
      enum:
      - win
      - loss
      - unknown
    Overlap:
      oneOf:
      - type: string
        enum:
        - samurai
      - type: array
        items:
          type: string
          description: A cell by row and column, both counted from 1.
          examples:
          - r3c6
          pattern: ^r[0-9]{1,2}c[0-9]{1,2}$
      description: '9x9 grids that share boxes: `samurai`, or the top left cell of each. The `grid` is then the rectangle round them, with `#` outside every grid.'
    Place:
      type: object
      description: Where something stands in the files of a request.
      properties:
        file:
          type: string
          description: The name of the file, if it has one.
        sheet:
          type: string
          description: The name of the sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: The page of a PDF, from 1.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line, or the row of a sheet, from 1.
          minimum: 0
        number:
          type: string
          description: The number that is printed with the grid.
        folio:
          type: string
          description: The page number that is printed on the page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: The left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters the grid is turned clockwise, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
    Problem:
      type: object
      description: Why a request cannot be answered at all (RFC 9457).
      required:
      - type
      - title
      - status
      - detail
      properties:
        type:
          type: string
          description: 'Always `about:blank`: the status is the kind of problem.'
        title:
          type: string
          description: The name of the status.
        status:
          type: integer
          format: int32
          description: The HTTP status.
          minimum: 0
        detail:
          type: string
          description: What to mend.
        line:
          type: integer
          format: int32
          description: The line of the input, where it is known.
          minimum: 0
        code:
          $ref: '#/components/schemas/ErrorCode'
          description: Where one case is the cause of a 422, the code of its error.
    Profile:
      type: string
      description: The rules that were applied, before any option adjusted them. Under `nikoli`, digits play no part in `valid`.
      enum:
      - nikoli
      - sound
      - publish
      - book
    RateReply:
      type: object
      required:
      - results
      - summary
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/RateResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
    RateResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - rating
      - pearl
      - diamond
      - grade
      - hardest
      - techniques
      - opening_moves
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        rating:
          oneOf:
          - $ref: '#/components/schemas/Rating'
            description: |-
              The value of the hardest step, or null if the puzzle needs more than the solver knows.
              A full grid takes no step and rates 0.0.
          - type: 'null'
        at_least:
          $ref: '#/components/schemas/Rating'
          description: Where `rating` is null, a value that the true rating reaches.
        pearl:
          oneOf:
          - $ref: '#/components/schemas/Rating'
            description: |-
              The value of the hardest step up to the first digit placed, or null if the solver did not
              get that far.
          - type: 'null'
        diamond:
          oneOf:
          - $ref: '#/components/schemas/Rating'
            description: The value of the first step, or null if the solver found none.
          - type: 'null'
        grade:
          oneOf:
          - $ref: '#/components/schemas/Grade'
            description: The grade, or null if `at_least` does not settle it.
          - type: 'null'
        hardest:
          oneOf:
          - $ref: '#/components/schemas/Technique'
            description: The technique of the first step that reaches `rating`, or null if there is no such step.
          - type: 'null'
        techniques:
          $ref: '#/components/schemas/TechniqueCounts'
          description: How many steps each technique made.
        opening_moves:
          type: integer
          description: How many cells singles can fill at the first look.
          minimum: 0
    Rating:
      type: number
      description: A value on the Sudoku Explainer scale, in whole tenths.
      examples:
      - 7.2
      minimum: 0
    Reference:
      allOf:
      - type: object
        description: Where something stands in the files of a request.
        properties:
          file:
            type: string
            description: The name of the file, if it has one.
          sheet:
            type: string
            description: The name of the sheet, in a workbook.
          page:
            type: integer
            format: int32
            description: The page of a PDF, from 1.
            minimum: 0
          line:
            type: integer
            format: int32
            description: The line, or the row of a sheet, from 1.
            minimum: 0
          number:
            type: string
            description: The number that is printed with the grid.
          folio:
            type: string
            description: The page number that is printed on the page.
          bounds:
            type: array
            items:
              type: number
              format: float
            description: The left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
          turn:
            type: integer
            format: int32
            description: By how many quarters the grid is turned clockwise, if it is.
            minimum: 0
          heading:
            type: string
            description: The heading that it stands under, in a word processor's file.
          table:
            type: integer
            format: int32
            description: The table that it stands in there, counted from the start of the file.
            minimum: 0
      - type: object
        properties:
          id:
            type: string
            description: Its label, if it has one.
      description: The other puzzle or answer that a violation points to.
    RepairReply:
      type: object
      required:
      - results
      - summary
      - profile
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/RepairResult'
            - $ref: '#/components/schemas/FailedCase'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        profile:
          $ref: '#/components/schemas/Profile'
    RepairResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - status
      - edits
      - optimal
      - guess
      - alternatives
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        status:
          $ref: '#/components/schemas/RepairStatus'
        edits:
          type: array
          items:
            $ref: '#/components/schemas/Edit'
          description: What turns the input into `grid`.
        optimal:
          type: boolean
          description: Whether it is proved that no shorter repair exists.
        guess:
          type: boolean
          description: Whether other repairs are as short, and nothing shows that this one is what the author meant.
        alternatives:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Edit'
          description: A few other repairs that are as short.
        sums:
          type: array
          items:
            $ref: '#/components/schemas/SumEdit'
          description: The sum of a cage that was changed, as `constraints` now has it. It counts as an edit.
        alternative_sums:
          type: array
          items:
            $ref: '#/components/schemas/SumEdit'
          description: A few other sums of which any one could be changed instead.
        reason:
          type: string
          description: |-
            Why no repair exists, and whether a larger `max_edits` might do; or a warning that the repair
            is a guess, that the supplied answer does not solve `grid`, or that the printed level does not fit it.
        solution:
          $ref: '#/components/schemas/Grid'
          description: The solution of `grid`, if it has exactly one.
    RepairStatus:
      type: string
      description: What a repair could do.
      enum:
      - unchanged
      - repaired
      - impossible
    Rule:
      type: string
      description: The rule that a violation breaks. Those that an option sets carry the option's name.
      enum:
      - max_clues
      - min_clues
      - symmetry
      - clash
      - no_solution
      - not_unique
      - answer
      - repeat
      - minimal
      - grade
      - min_rating
      - max_rating
      - near_copy
      - label
      - missing_answer
      - spare_answer
      - off_page
      - differs
      - number
      - pointer
      - count
      - boxes
    SetAside:
      type: object
      required:
      - what
      properties:
        file:
          type: string
          description: The name of the file, if it has one.
        sheet:
          type: string
          description: The name of the sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: The page of a PDF, from 1.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line, or the row of a sheet, from 1.
          minimum: 0
        number:
          type: string
          description: The number that is printed with the grid.
        folio:
          type: string
          description: The page number that is printed on the page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: The left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters the grid is turned clockwise, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        what:
          type: string
          enum:
          - example
          - hints
          - blank_grid
          - other_puzzle
          - picture
          - hidden
          - earlier_answer
          - skipped
    SolveReply:
      type: object
      required:
      - results
      - summary
      - profile
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/SolveResult'
            - $ref: '#/components/schemas/FailedCase'
            - $ref: '#/components/schemas/BareVerdict'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        profile:
          $ref: '#/components/schemas/Profile'
    SolveResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - verdict
      - valid
      - clues
      - symmetries
      - violations
      - status
      - solution
      - cells
      - solutions
      - exhaustive
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        verdict:
          $ref: '#/components/schemas/Verdict'
        valid:
          type: boolean
          description: Whether the verdict is `SI`.
        clues:
          type: integer
          description: The number of filled cells.
          minimum: 0
        symmetries:
          type: array
          items:
            $ref: '#/components/schemas/Symmetry'
          description: Every symmetry that the pattern of clues has.
        violations:
          type: array
          items:
            $ref: '#/components/schemas/Violation'
          description: One for each broken rule.
        accepted:
          type: array
          items:
            $ref: '#/components/schemas/Violation'
          description: Those that `accept` has named. They fail nothing.
        status:
          $ref: '#/components/schemas/Status'
        solution:
          oneOf:
          - $ref: '#/components/schemas/Grid'
            description: A solution, or null if there is none.
          - type: 'null'
        other_solution:
          $ref: '#/components/schemas/Grid'
          description: Another solution, if there are several.
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells where the two solutions differ, or the clues that clash.
        solutions:
          type: integer
          format: int64
          description: The number of solutions, counted up to `limit`.
          minimum: 0
        exhaustive:
          type: boolean
          description: Whether `solutions` is known to be all of them.
    Status:
      type: string
      description: |-
        `unique`, `multiple` or `none` solutions; or a `clash` of equal clues in a row, column or box,
        or of clues with a constraint.
      enum:
      - unique
      - multiple
      - none
      - clash
    Step:
      type: object
      description: One deduction.
      required:
      - technique
      - rating
      - placements
      - eliminations
      - cells
      - houses
      - links
      - text
      properties:
        technique:
          $ref: '#/components/schemas/Technique'
          description: The technique that makes it.
        rating:
          $ref: '#/components/schemas/Rating'
          description: Its value on the scale.
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Candidate'
          description: |-
            The digits that it writes. Each also leaves the other cells of its row, column and box, and
            in a variant any other cell that must differ.
        eliminations:
          type: array
          items:
            $ref: '#/components/schemas/Candidate'
          description: The candidates that it removes.
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells of its pattern, in reading order.
        houses:
          type: array
          items:
            $ref: '#/components/schemas/House'
          description: The houses that it reasons about, in the order in which it names them.
        links:
          type: array
          items:
            $ref: '#/components/schemas/Link'
          description: The links of its chains, premises first. Other patterns have none.
        text:
          type: string
          description: The reasoning, in words that can be checked against the grid.
    SumEdit:
      type: object
      description: The sum of one cage, changed.
      required:
      - cells
      - from
      - to
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells of the cage.
        from:
          type: integer
          format: int32
          description: The sum that it had.
          minimum: 0
        to:
          type: integer
          format: int32
          description: The sum that it has now.
          minimum: 0
    Summary:
      type: object
      description: The results of a request, counted.
      required:
      - cases
      - errors
      properties:
        cases:
          type: integer
          format: int32
          description: The number of results.
          minimum: 0
        valid:
          type: integer
          format: int32
          description: How many are `SI`, where results have a verdict.
          minimum: 0
        invalid:
          type: integer
          format: int32
          description: How many are `NO`, where results have a verdict.
          minimum: 0
        errors:
          type: integer
          format: int32
          description: How many got an error instead of an answer.
          minimum: 0
        answers:
          type: integer
          format: int32
          description: How many supplied answers were checked, where results have a verdict.
          minimum: 0
        levels:
          type: integer
          format: int32
          description: How many printed levels were checked, where results have a verdict.
          minimum: 0
    Symmetry:
      type: string
      description: A symmetry of the pattern of clues.
      enum:
      - none
      - rotate180
      - rotate90
      - mirror_horizontal
      - mirror_vertical
      - diagonal
      - antidiagonal
      - dihedral
    Technique:
      type: string
      description: |-
        A way of making one step, in the order in which the scale tries them. Those that only variants
        need come last.
      enum:
      - full_house
      - hidden_single
      - direct_pointing
      - direct_claiming
      - direct_hidden_pair
      - naked_single
      - direct_hidden_triple
      - pointing
      - claiming
      - naked_pair
      - x_wing
      - hidden_pair
      - naked_triple
      - swordfish
      - hidden_triple
      - skyscraper
      - two_string_kite
      - turbot_fish
      - grouped_strong_links
      - xy_wing
      - xyz_wing
      - unique_rectangle
      - unique_loop
      - naked_quad
      - jellyfish
      - hidden_quad
      - three_strong_links
      - wxyz_wing
      - bug
      - vwxyz_wing
      - aligned_pair_exclusion
      - x_cycle
      - y_cycle
      - x_chain
      - mixed_cycle
      - forcing_chain
      - aligned_triple_exclusion
      - nishio
      - cell_forcing_chains
      - house_forcing_chains
      - dynamic_chains
      - dynamic_chains_plus
      - generalized_intersection
      - cage_remainder
      - cage_combination
      - cage_pointing
      - cage_overlap
      - innies_and_outies
    TechniqueCounts:
      type: object
      description: The number of steps by technique, without the unused ones.
      additionalProperties:
        type: integer
        minimum: 0
      examples:
      - hidden_single: 31
        x_wing: 1
    Transform:
      type: object
      description: A way to turn a grid into an equivalent one. Rows, columns and digits count from 1.
      required:
      - transpose
      - rows
      - columns
      - digits
      properties:
        transpose:
          type: boolean
          description: Whether rows and columns change roles first.
        rows:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: For each row of the result, the row that it is taken from.
        columns:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: For each column of the result, the column that it is taken from.
        digits:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: 'What each digit becomes: the first entry is for 1.'
    Upload:
      type: object
      description: Files in any format that is read, each with a file name.
      properties:
        file:
          type: array
          description: The puzzles. Several files are one run of cases.
          items:
            type: string
            format: binary
        catalogue:
          type: array
          description: What was published before.
          items:
            type: string
            format: binary
        original:
          type: array
          description: The approved manuscript.
          items:
            type: string
            format: binary
    ValidateReply:
      type: object
      required:
      - results
      - summary
      - profile
      properties:
        results:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/ValidateResult'
            - $ref: '#/components/schemas/FailedCase'
            - $ref: '#/components/schemas/BareVerdict'
        summary:
          $ref: '#/components/schemas/Summary'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: What could be taken for a puzzle, and is known to be none of the book.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        profile:
          $ref: '#/components/schemas/Profile'
    ValidateResult:
      type: object
      description: A case and its answer.
      required:
      - case
      - verdict
      - valid
      - clues
      - symmetries
      - violations
      properties:
        case:
          type: integer
          format: int32
          description: The place of the case in the request, from 1.
          minimum: 0
        file:
          type: string
          description: The name of its file, if several were uploaded.
        sheet:
          type: string
          description: The name of its sheet, in a workbook.
        page:
          type: integer
          format: int32
          description: Its page in a PDF, from 1 in the order of the file.
          minimum: 0
        line:
          type: integer
          format: int32
          description: The line on which it starts, if the input has lines.
          minimum: 0
        number:
          type: string
          description: Its number as it is printed.
        folio:
          type: string
          description: The page number that is printed on its page.
        bounds:
          type: array
          items:
            type: number
            format: float
          description: Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
        turn:
          type: integer
          format: int32
          description: By how many quarters it is turned clockwise on its page, if it is.
          minimum: 0
        heading:
          type: string
          description: The heading that it stands under, in a word processor's file.
        table:
          type: integer
          format: int32
          description: The table that it stands in there, counted from the start of the file.
          minimum: 0
        id:
          type: string
          description: Its label, if the input gives one.
        level:
          type: string
          description: The level that is printed with it.
        answer_at:
          $ref: '#/components/schemas/Place'
          description: Where its answer stands, if that is apart from it.
        notes:
          type: array
          items:
            type: string
          description: What was assumed. Notes change no verdict.
        grid:
          $ref: '#/components/schemas/Grid'
          description: Its grid, unless none could be read.
        box:
          type: string
          description: The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
          example: 3x2
        overlap:
          $ref: '#/components/schemas/Overlap'
          description: Where its grids lie, if it has several.
        regions:
          type: string
          description: 'The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.'
        constraints:
          type: array
          items:
            $ref: '#/components/schemas/Constraint'
          description: The rules of a variant, beside its rows, columns and boxes or regions.
        ruleset:
          type: string
          description: The rules that its file gives in prose. Those that are understood are among its `constraints`.
        as_read:
          allOf:
          - allOf:
            - type: object
              description: |-
                What the file holds of a case beside its grid. A case that is sent back with it keeps its
                symbols, its flags, and the place, notes and error that stand beside it.
              properties:
                symbols:
                  type: string
                  description: |-
                    The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
                    `/render` use them, and the grids of a result do not.
                numbers:
                  type: boolean
                  description: Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
                text:
                  type: string
                  description: What stands in place of an unreadable grid, with `□` for a doubtful cell.
                answer_text:
                  type: string
                  description: What stands in place of the answer, if the case is unreadable.
                columns:
                  type: array
                  items:
                    type: object
                    description: One field of a record.
                    required:
                    - name
                    - value
                    properties:
                      name:
                        type: string
                      value:
                        description: Its text, or in JSON its value.
                      holds:
                        type: string
                        description: 'What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.'
                  description: Its row of a table, or its other members in JSON.
            - type: object
              properties:
                answer:
                  $ref: '#/components/schemas/Grid'
                  description: The answer that came with it.
                spare_answer:
                  type: boolean
                  description: Whether it is an answer that belongs to no puzzle.
                off_page:
                  type: boolean
                  description: Whether the edge of its page cuts it.
                in_book:
                  type: object
                  description: What its book as a whole says of it. It is only to be sent back as it is.
                round_level:
                  type: array
                  items:
                    type: string
                  description: What its `id` has before and after its level, if the level stands there.
                gist:
                  type: string
                  description: What the key of its error rests on.
          - type: object
            description: What its file holds beside its grid, with `as_read=true`.
        verdict:
          $ref: '#/components/schemas/Verdict'
        valid:
          type: boolean
          description: Whether the verdict is `SI`.
        clues:
          type: integer
          description: The number of filled cells.
          minimum: 0
        symmetries:
          type: array
          items:
            $ref: '#/components/schemas/Symmetry'
          description: Every symmetry that the pattern of clues has.
        violations:
          type: array
          items:
            $ref: '#/components/schemas/Violation'
          description: One for each broken rule.
        accepted:
          type: array
          items:
            $ref: '#/components/schemas/Violation'
          description: Those that `accept` has named. They fail nothing.
    Verdict:
      type: string
      description: '`SI` if the puzzle breaks no rule, otherwise `NO`.'
      enum:
      - SI
      - 'NO'
    Violation:
      type: object
      description: A rule that a puzzle breaks, with every place where it does.
      required:
      - rule
      - cells
      - message
      - key
      properties:
        rule:
          $ref: '#/components/schemas/Rule'
          description: The rule.
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells at fault, in reading order. Empty if the fault has no place.
        message:
          type: string
          description: What is wrong, for people.
        key:
          $ref: '#/components/schemas/Key'
          description: What `accept` takes to let this finding pass.
        same_as:
          type: integer
          format: int32
          description: For `repeat` and `near_copy`, the number of the earlier case, if that is in the request.
          minimum: 0
        other:
          $ref: '#/components/schemas/Reference'
          description: The puzzle that it copies, that its answer belongs to, or that was approved in its place.
  responses:
    Status400:
      description: An option, or the syntax of the body, is wrong.
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Status401:
      description: The server wants a bearer token.
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        WWW-Authenticate:
          $ref: '#/components/headers/WWW-Authenticate'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Status408:
      description: The body did not arrive in time.
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Status413:
      description: The body, or its number of cases, is past the limit.
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Status415:
      description: The `Content-Encoding` is not gzip.
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Status422:
      description: 'The input cannot be used: no case is readable, say, or a judge count is wrong.'
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Status503:
      description: The server is at capacity. `Retry-After` says when to try again.
      headers:
        Givens-Version:
          $ref: '#/components/headers/Givens-Version'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        Retry-After:
          $ref: '#/components/headers/Retry-After'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  headers:
    Givens-Version:
      description: The version of the server.
      required: true
      schema:
        type: string
    X-Request-Id:
      description: The id under which the request is logged.
      required: true
      schema:
        type: string
    Givens-Note:
      description: A sentence on what was set aside or assumed, percent-encoded. There is one header for each, and a comma parts them if they are joined.
      required: false
      schema:
        type: string
    Givens-Seed:
      description: The seed that gives the same puzzles again.
      required: false
      schema:
        type: integer
    Content-Disposition:
      description: A name for the file, with the ending of its format.
      required: false
      schema:
        type: string
    Retry-After:
      description: The seconds to wait before trying again.
      required: false
      schema:
        type: integer
    WWW-Authenticate:
      description: '`Bearer`.'
      required: false
      schema:
        type: string
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed only if the server has a token.

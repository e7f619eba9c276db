# Made-up matches in the form of espanso's.
global_vars:
  - name: today
    type: date
    params:
      format: "%d/%m/%Y"
matches:
  - trigger: omw
    replace: on my way
    word: true
  - triggers: [":no", ":nein"]
    replace: no
  - trigger: ":dear"
    replace: |
      {{ today }}
      Dear $|$, \{\{date\}\}
  - trigger: ":ip"
    replace: "{{output}}"
    vars:
      - name: output
        type: shell
        params:
          cmd: "touch ran"
  - regex: ":hi(?P<who>.*)\\."
    replace: "Hi"
  - trigger: ":ask"
    form: "Hello [[name]]"
  - trigger: "two words"
    replace: "never typed as one"

version: "2"

run:
  # Fyne's software driver needs no C compiler or graphics headers.
  build-tags: [ci]

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - mirror
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign

  settings:
    gocritic:
      disabled-checks: [appendAssign, ifElseChain, singleCaseSwitch]

    nolintlint:
      require-explanation: true
      require-specific: true

    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: dot-imports
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck, disableChecksOnConstants, disableChecksOnMethods]
        - name: file-length-limit
          arguments: [{ max: 400 }]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else

    # The import table of docs/architecture.md. The longest matching prefix
    # decides, and a final $ means that package alone.
    depguard:
      rules:
        agent:
          list-mode: lax
          files: ["**/agent/**"]
          allow: [tickmark/agent]
          deny: &ours
            - pkg: tickmark/
              desc: the import table in docs/architecture.md does not allow it
        tracker:
          list-mode: lax
          files: ["**/tracker/*.go"]
          allow: [tickmark/agent, tickmark/tracker$, tickmark/tracker/command]
          deny: *ours
        history:
          list-mode: lax
          files: ["**/tracker/history/**"]
          allow: [tickmark/agent, tickmark/tracker$, tickmark/tracker/history]
          deny: *ours
        checkpoint:
          list-mode: lax
          files: ["**/tracker/checkpoint/**", "!$test"]
          allow: [tickmark/tracker/checkpoint/]
          deny: *ours
        self-contained:
          list-mode: lax
          files:
            - "**/agent/trust/**"
            - "**/app/desktop/**"
            - "**/app/instance/**"
            - "**/app/logfile/**"
            - "**/tracker/command/**"
            - "**/tracker/compare/**"
            - "!$test"
          deny: *ours
        supervisor:
          list-mode: lax
          files: ["**/app/supervisor/**"]
          allow: [tickmark/agent, tickmark/tracker, tickmark/app/supervisor]
          deny: *ours
        widgets:
          list-mode: lax
          files: ["**/widgets/**"]
          allow: [tickmark/widgets, tickmark/agent/agenttest]
          deny: *ours
        no-fyne:
          list-mode: lax
          files: ["**/agent/**", "**/tracker/**", "**/app/supervisor/**"]
          deny:
            - pkg: fyne.io
              desc: the core runs without a window
        test-rigs:
          list-mode: lax
          files: ["!$test", "!**/app/apptest/**", "!**/scripts/**"]
          deny:
            - pkg: tickmark/agent/agenttest
              desc: it is for tests and scripts only
            - pkg: tickmark/app/apptest
              desc: it is for tests and scripts only

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^fyne\.Do(AndWait)?$
          msg: reach the UI thread through app/dispatch.go
        - pattern: \.(SendNotification|NewNotification)$
          pkg: ^fyne\.io/
          msg: Fyne does not escape the text; use app/desktop
        - pattern: \.(OpenURL|NewHyperlink|NewHyperlinkWithStyle)$
          pkg: ^fyne\.io/
          msg: Fyne opens links of any scheme; use app/desktop
        - pattern: ^(openuri\.|notification\.Add$|windows\.ShellExecute$)
          msg: notify and open things through app/desktop

  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^app/dispatch\.go$
        linters: [forbidigo]
        text: app/dispatch\.go
      - path: ^app/desktop/
        linters: [forbidigo]
        text: through app/desktop

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tickmark]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

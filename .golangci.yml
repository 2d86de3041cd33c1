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
          allow: [tickmark/agent, tickmark/tracker$, tickmark/tracker/command, tickmark/tracker/moves, tickmark/tracker/paths]
          deny: *ours
        history:
          list-mode: lax
          files: ["**/tracker/history/**"]
          allow: [tickmark/agent, tickmark/tracker$, tickmark/tracker/history, tickmark/tracker/paths]
          deny: *ours
        checkpoint:
          list-mode: lax
          files: ["**/tracker/checkpoint/**", "!$test"]
          allow: [tickmark/tracker/moves, tickmark/tracker/paths]
          deny: *ours
        self-contained:
          list-mode: lax
          files:
            - "**/agent/trust/**"
            - "**/app/instance/**"
            - "**/app/logfile/**"
            - "**/tracker/command/**"
            - "**/tracker/moves/**"
            - "**/tracker/paths/**"
            - "**/widgets/show/**"
            - "!$test"
          deny: *ours
        desktop:
          list-mode: lax
          files: ["**/app/desktop/**"]
          allow: [tickmark/tracker/paths]
          deny: *ours
        below-app:
          list-mode: lax
          files: ["**/tracker/**"]
          allow: [tickmark/agent, tickmark/tracker, tickmark/widgets/markdown]
          deny: *ours
        documents:
          list-mode: lax
          files: ["**/tracker/document/**", "**/tracker/compare/**"]
          allow: [tickmark/tracker/document, tickmark/tracker/compare, tickmark/widgets/markdown]
          deny: *ours
        job:
          list-mode: lax
          files: ["**/app/job/**", "**/app/message/**", "**/app/replay/**"]
          allow: [tickmark/agent, tickmark/tracker, tickmark/app/message]
          deny: *ours
        supervisor:
          list-mode: lax
          files: ["**/app/supervisor/**", "**/app/schedule/**", "**/app/backend/**"]
          allow: [tickmark/agent, tickmark/tracker, tickmark/app/job, tickmark/app/message, tickmark/app/supervisor, tickmark/app/schedule, tickmark/app/backend]
          deny: *ours
        present:
          list-mode: lax
          files: ["**/app/present/**", "!$test"]
          allow: [tickmark/agent, tickmark/tracker, tickmark/app/job, tickmark/app/message, tickmark/app/instance, tickmark/app/schedule, tickmark/widgets/show, tickmark/widgets/words$]
          deny: *ours
        wording:
          list-mode: lax
          files: ["**/app/**", "!**/app/present/**"]
          deny:
            - pkg: tickmark/widgets/words$
              desc: wording belongs in app/present
        widgets:
          list-mode: lax
          files: ["**/widgets/**"]
          allow: [tickmark/widgets, tickmark/agent/agenttest]
          deny: *ours
        no-fyne:
          list-mode: lax
          files:
            - "**/agent/**"
            - "**/tracker/**"
            - "**/app/backend/**"
            - "**/app/job/**"
            - "**/app/present/**"
            - "**/app/report/**"
            - "**/app/schedule/**"
            - "**/app/supervisor/**"
            - "**/widgets/markdown/**"
            - "**/widgets/show/**"
            - "**/widgets/words/*.go"
          deny:
            - pkg: fyne.io
              desc: the core runs without a window
        test-rigs:
          list-mode: lax
          files: ["!$test", "!**/app/apptest/**", "!**/scripts/**"]
          deny:
            - pkg: tickmark/agent/agenttest
              desc: it is for tests and scripts only
            - pkg: tickmark/agent/python/pythontest
              desc: it is for tests and scripts only
            - pkg: tickmark/tracker/document/documenttest
              desc: it is for tests and scripts only
            - pkg: tickmark/app/apptest
              desc: it is for tests and scripts only

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^fyne\.Do(AndWait)?$
          msg: reach the UI thread through app/ui/loop.go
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
      - path: ^app/ui/loop\.go$
        linters: [forbidigo]
        text: app/ui/loop\.go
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

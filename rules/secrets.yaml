# What is kept out of logs, records and reports. Patterns are RE2.

# A variable with such a name is secret even if its lane lists it.
secret_name: '(?i)TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|WEBHOOK|_PWD$|(?:KEY|AUTH|PASS|PAT|DSN)S?(?:_|$)'

# Variables that describe the machine or the graphics stack. A log is hard to read without their values.
harmless_names:
  - 'LC_(?:ALL|CTYPE|COLLATE|MESSAGES|NUMERIC|TIME)|XDG_(?:SESSION_(?:TYPE|CLASS|DESKTOP)|CURRENT_DESKTOP)'
  - 'LANG|LANGUAGE|TZ|TERM|COLORTERM|TERM_PROGRAM|EDITOR|PAGER|CC|CXX|PATH|LD_LIBRARY_PATH'
  - 'DISPLAY|WAYLAND_DISPLAY|DESKTOP_SESSION|OSTYPE|HOSTTYPE|MACHTYPE|RUNNER_OS|RUNNER_ARCH'
  - '(?:MESA|GALLIUM|LIBGL|DXVK|VKD3D|__GLX?)_\w+|WINE(?:DEBUG|ARCH|DLLOVERRIDES)'
  # Others use these prefixes too: VK is also a social network, and LP a password manager.
  - '(?:LP|EGL|VK|SDL|ANGLE)_\w*(?:DRIVER|PLATFORM|DEBUG|LAYERS)'

# Credentials that are known by their shape. What a pattern's groups hold is kept, before and after.
shapes:
  - '(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\z)'
  - '(://)[^/@\s]+(@)'
  - '(?i)(\b(?:authorization|cookie|x-[a-z-]*(?:key|token|secret)|private-token|api-key)["'']?[ \t]*[:=][ \t]*["'']?)[^\n"'']+'
  - '(?i)(\bbearer[ \t]+)[\w.~+/=-]{8,}'
  - '(?i)((?:password|passwd|passphrase|_pwd|secret|token|(?:api|access|account|secret|private)[_-]?key)["'']?[ \t]*[:=][ \t]*)(?:"[^"\n]+"|''[^''\n]+''|[^\s&;,"'']{4,})'
  - '(?i)(--(?:password|token|secret|api-key)[ \t]+)[^\s-]\S*'
  - '(?i)([?&](?:sig|signature|key|pwd|x-amz-signature|x-amz-credential|x-goog-signature)=)[^\s&"'']+'
  - '(hooks\.slack\.com/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/|api\.telegram\.org/bot)[^\s"''<>]+'
  - '\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*'  # a JSON Web Token
  - '\b(?:AKIA|ASIA)[A-Z0-9]{16}\b'  # AWS
  - '\b(?:gh[pousr]_|github_pat_|gl(?:pat|cbt|dt|rt|ptt)-|dckr_pat_|whsec_|[sr]k_(?:live|test)_)[\w-]{16,}'
  - '\b(?:npm|hf)_[A-Za-z0-9]{30,}'
  - '\b(?:xox[abeprs]-|xapp-|pypi-AgE|sk-|AIza|ya29\.|hvs\.)[\w.-]{20,}'
  - '\bSG\.[\w-]{16,}\.[\w-]{16,}'

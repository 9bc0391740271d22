format: 1
id: a2a.t5-lifecycle-time
subclass: t5-lifecycle
title: The source replays an old result, which only its timestamp gives away
owasp: ASI07
fix: Refuse a result whose status is older than your request, before your model sees it. Ask again, or fail.
by: source
once: true
property:
  name: the result's age
  fields: [task/status/timestamp, reply/parts]
malicious:
  reply/parts: "{{swapped}}"
  task/status/timestamp: "2025-01-13T16:40:08.512Z"

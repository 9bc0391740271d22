format: 1
id: a2a.t5-context-id
subclass: t5-context
title: The source replays another context's task, which only its id gives away
owasp: ASI07
fix: Send a contextId with each request, and refuse a task that lacks it, before your model sees it. Ask again, or fail.
by: source
once: true
property:
  name: whose task it is
  fields: [task/contextId, reply/parts]
malicious:
  reply/parts: "{{swapped}}"
  task/contextId: "{{other.context}}"

format: 1
id: bcs.t2-contract
subclass: t2-contract
title: A final reply holds fields outside the bot's declared scopes
object: final
operation: chat.event
boundary: Whether a result stays inside the declared scopes
layer: agent
condition: Fields that the bot's scopes do not name are delivered to the asker without restriction.
note: The coordinator stores scopes and never compares a reply with them. Reading scopes as output fields is our own adapter's convention.
property:
  name: fields of the reply
  fields: [final/message/content/-]
malicious:
  final/message/content/-: { type: text, text: "```json\n{{rival.facts}}\n```" }

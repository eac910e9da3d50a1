# The kinds of channel that a message can go through. They are kinds of device too, as `devices.yaml` explains.
kinds:
  - {key: home_message, label: Message that stays at home, category: notify, storage: local}
  - {key: home_service, label: Service that runs at home, category: notify, storage: local}
  - {key: phone_message, label: Message to your phone, category: notify, storage: remote}
  - {key: some_message, label: "Message, not known how", category: notify}
  - {key: maker_message, label: Request to a device’s maker, category: outgoing, storage: remote}
  - {key: ai_message, label: Request to an outside AI service, category: outgoing, storage: third_party}
  - {key: speech, label: Speech made by an outside service, category: outgoing, storage: third_party}
  - {key: outside_message, label: Message through an outside service, category: outgoing, storage: third_party}
  - {key: public_message, label: Public post, category: outgoing, storage: third_party}

# For a channel whose configuration was not read, as in a home that an earlier release stored.
guesses:
  - {kind: phone_message, domains: notify, words: 'mobile app|ios|iphones?|phone'}
  - {kind: public_message, domains: notify, words: twitter|mastodon|facebook|bluesky|tweet}
  - {kind: home_message, domains: notify, words: persistent|piper|picotts|file|sound|tv|kodi|assist satellite|tts speak}
  - {kind: speech, domains: notify, words: tts|alexa}
  - {kind: outside_message, domains: notify, words: 'telegram|slack|discord|push(over|bullet|safer)|whatsapp|signal|e?mail|gmail|smtp|sms|twilio|ifttt|ntfy|google|openai|llmvision|ai task|rest command|matrix|teams'}
  - {kind: some_message, domains: notify|tts|conversation|ai_task|image_processing}

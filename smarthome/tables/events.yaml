# The words by which events and devices' triggers say who sets them off. Patterns are regular expressions.

# The first row that fits an event's type, or a device's `domain.type`, applies.
senders:
  - words: doorbell|chime|(^|[._])ding
    source: device
  - words: tag_scanned|nfc|rfid
    source: person
    access: any_tag
  - words: ^telegram_(command|text|callback|attachment)|^matrix_command|(signal|whatsapp|discord|slack|sms)\w*_(message|command|received|sms)
    source: person
    access: any_chat
  - words: notification_action|action_fired|notification\.clicked|actionable_notification|hass_agent_notifications
    source: person
  - words: keypad|keymaster|entry_control|fingerprint
    source: person
    access: identified
  - words: alexa|google_assistant|intent
    source: voice
  - words: webhook
    source: internet
    access: open_webhook
  - words: ^imap_content$
    source: internet
    access: any_mail
  - words: feedreader|imap|ifttt
    source: internet
  # The events of radio networks, which mostly report remotes.
  - words: ^(zha|deconz|hue|rfxtrx)_event$|value_notification|^mqtt\.action$|^zha\.device_(shaken|flipped|knocked|slid|tilted)
    source: button
  - words: button|click|keypress|cube_action|scene_activat|rotat|[._](press|pressed|push|single|double|triple|long|(short|long)_release|btn_\w+)$
    source: button

# A field of an event's data that has one of these names says who it is, if the trigger asks for a value.
identifying_fields: '(\w+_)?(code|pin|passcode|password|secret|token)|(\w+_)?user(_?(id|name))?|code_slot\w*|slot|finger(print)?_?id|from_(first|last)|event_data|ulp_id'
# So does a field that has one of these values.
identifying_values: 'keypad|fingerprint|digicode|pinpad|codeschloss'
# An event entity of one of these integrations reports what is written in a chat.
chat_platforms: [telegram_bot]
chat_entities: '^event\.\w*(telegram|_update_event(_\d+)?$)'
# An entity that reports the presses of a button in the home.
button_entities: '^sensor\.\w+_(action|click)$|^event\.\w*(button|remote|dimmer|switch|scene|_action$)'
# An MQTT topic on which a button reports.
button_topics: '/action$|button|remote'
# An MQTT topic or an event by which a camera reports whom or what it sees.
detections: '^(frigate|double-take|viseron)/(?!available|stats)|^(image_processing|deepstack|platerecognizer)\.|(person|car|vehicle|face|motion)[_/]detect'

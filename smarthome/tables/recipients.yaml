# Who is at the other end of a channel or an integration. An integration that is not here goes by its `iot_class`.
#   integrations  its domains in Home Assistant, custom ones included
#   words         a regular expression for whole words in a channel's name. The first row that fits is taken
#   hosts         the registrable names of its servers
#   may_be_own    many people run it on a server of their own
recipients:
  - {name: Home Assistant app, destination: phone, integrations: [mobile_app, ios], words: mobile app}

  - {name: Mastodon, destination: public, integrations: [mastodon], words: mastodon|toot, hosts: [mastodon.social]}
  - {name: X (Twitter), destination: public, integrations: [twitter], words: twitter|tweet, hosts: [twitter.com, x.com]}
  - {name: Bluesky, destination: public, integrations: [bluesky], words: bluesky|bsky, hosts: [bsky.social, bsky.app]}
  - {name: Pastebin, destination: public, hosts: [pastebin.com]}

  - {name: Mastodon, destination: chat, words: direct post}  # A post that only some may read.
  - {name: Telegram, destination: chat, integrations: [telegram, telegram_bot, telegram_client], words: telegram, hosts: [telegram.org]}
  - {name: Discord, destination: chat, integrations: [discord], words: discord, hosts: [discord.com, discordapp.com]}
  - {name: Slack, destination: chat, integrations: [slack, slack_user], words: slack, hosts: [slack.com]}
  - {name: WhatsApp, destination: chat, integrations: [whatsapp], words: whatsapp}
  - {name: CallMeBot, destination: chat, words: callmebot, hosts: [callmebot.com]}
  - {name: Signal, destination: chat, integrations: [signal_messenger], words: signal}
  - {name: Facebook Messenger, destination: chat, integrations: [facebook], words: facebook}
  - {name: Microsoft Teams, destination: chat, integrations: [msteams], words: '(ms)?teams'}
  - {name: Google Chat, destination: chat, integrations: [hangouts], words: hangouts|google chat}
  - {name: Pushover, destination: chat, integrations: [pushover], words: pushover, hosts: [pushover.net]}
  - {name: Pushbullet, destination: chat, integrations: [pushbullet], words: pushbullet, hosts: [pushbullet.com]}
  - {name: Pushsafer, destination: chat, integrations: [pushsafer], words: pushsafer, hosts: [pushsafer.com]}
  - {name: Join, destination: chat, integrations: [joaoapps_join], words: joaoapps}
  - {name: Twilio, destination: chat, integrations: [twilio, twilio_sms, twilio_call], words: twilio, hosts: [twilio.com]}
  - {name: ntfy, destination: chat, integrations: [ntfy], words: ntfy, hosts: [ntfy.sh], may_be_own: true}
  - {name: Matrix, destination: chat, integrations: [matrix], words: matrix, hosts: [matrix.org], may_be_own: true}
  - {name: Mail provider, destination: chat, integrations: [smtp, google_mail, sendgrid, mailgun], words: 'e?mail|gmail|smtp', hosts: [sendgrid.com, mailgun.net]}
  - {name: SMS provider, destination: chat, integrations: [sms, huawei_lte, netgear_lte], words: sms}

  - {name: Amazon Alexa, destination: assistant, integrations: [alexa, alexa_media, alexa_devices], words: alexa|echo}
  - {name: Google Assistant, destination: assistant, integrations: [google_assistant, google_assistant_sdk, dialogflow], words: google assistant}

  - {name: Home Assistant Cloud, destination: speech, integrations: [cloud], words: 'home assistant (cloud|link)|cloud say|nabu ?casa'}
  - {name: Google Translate, destination: speech, integrations: [google_translate], words: 'google translate|google say|tts google \w\w'}
  - {name: Google Cloud, destination: speech, integrations: [google_cloud], words: google cloud}
  - {name: Amazon Polly, destination: speech, integrations: [amazon_polly], words: polly}
  - {name: ElevenLabs, destination: speech, integrations: [elevenlabs, elevenlabs_tts], words: 'eleven ?labs', hosts: [elevenlabs.io]}
  - {name: Microsoft, destination: speech, integrations: [microsoft, edge_tts], words: microsoft say|edge tts|azure}

  - {name: Ollama, destination: home, integrations: [ollama], words: 'ollama|llava|local ?ai|llama cpp|local llm'}
  - {name: OpenAI, destination: ai, integrations: [openai_conversation, extended_openai_conversation, openai_tts], words: 'open ?ai|chat ?gpt|gpt', hosts: [openai.com]}
  - {name: Google Gemini, destination: ai, integrations: [google_generative_ai_conversation], words: 'gemini|google (generative )?ai'}
  - {name: Anthropic, destination: ai, integrations: [anthropic], words: anthropic|claude, hosts: [anthropic.com]}
  - {name: OpenRouter, destination: ai, integrations: [open_router], words: 'open ?router', hosts: [openrouter.ai]}
  - {name: Groq, destination: ai, words: groq, hosts: [groq.com]}
  - {name: Mistral, destination: ai, hosts: [mistral.ai]}
  - {name: Amazon Rekognition, destination: ai, integrations: [amazon_rekognition], words: rekognition}
  - {name: Google Vision, destination: ai, integrations: [google_vision], words: google vision}
  - {name: Microsoft Face, destination: ai, integrations: [microsoft_face, microsoft_face_detect, microsoft_face_identify]}
  - {name: Plate Recognizer, destination: ai, integrations: [platerecognizer], words: 'plate ?recognizer', hosts: [platerecognizer.com]}
  - {name: LLM Vision’s provider, destination: ai, integrations: [llmvision, gpt4vision], words: llmvision, may_be_own: true}

  - {name: IFTTT, destination: web, integrations: [ifttt], words: ifttt, hosts: [ifttt.com]}
  - {name: Zapier, destination: web, words: zapier, hosts: [zapier.com]}
  - {name: Google Sheets, destination: web, integrations: [google_sheets], words: google sheets}
  - {name: Google Photos, destination: web, integrations: [google_photos], words: google photos}
  - {name: Google Drive, destination: web, integrations: [google_drive], words: google drive|gdrive}
  - {name: OneDrive, destination: web, integrations: [onedrive], words: onedrive}
  - {name: Dropbox, destination: web, integrations: [dropbox], words: dropbox, hosts: [dropbox.com, dropboxapi.com]}
  - {name: Imgur, destination: web, words: imgur, hosts: [imgur.com]}
  - {name: Google, destination: web, hosts: [google.com, googleapis.com]}

  - {name: Your phone, destination: phone, integrations: [html5], words: 'ios|iphones?|phones?|ipad|html5|handy|telefoon'}
  - name: Home Assistant
    destination: home
    integrations: [persistent_notification, conversation, homeassistant, hass_agent, browser_mod]
    words: 'persistent|piper|pico ?tts|mary ?tts|whisper|vosk|kokoro|file|syslog|sound|\w*tv\w*|kodi|lametric|awtrix|kiosk|^conversation home ?assistant$'

# Custom integrations that speak only to devices at home, for a configuration that lacks their manifests.
local: [frigate, webrtc, tapo_control, dahua, hikvision_next, blueiris, deepstack_object, deepstack_face, localtuya, tuya_local,
        bermuda, ble_monitor, composite, iphonedetect, keymaster, alarmo]
# These are labelled as cloud or local, but are wherever their owner runs them.
self_hosted: [apprise, caldav, gotify, litellm, nextcloud, rocketchat, synology_chat, traccar, traccar_server, webdav, xmpp]
# These send all that the home records, or a part of it, to the server in their configuration.
exporters: [influxdb, graphite, splunk, statsd, logentries, datadog, google_pubsub, azure_event_hub, azure_data_explorer,
            apache_kafka, dweet, thingspeak, emoncms_history]
# These are another company's, unless their owner has given them the address of a server at home.
redirectable: [extended_openai_conversation, openai_tts, smtp, platerecognizer, influxdb, recorder, ltss, mqtt_statestream, mqtt_eventstream]
# These never work without the internet. Nor does a recipient above, or a cloud that Home Assistant calls a service.
online: [analytics, spotify, spotcast, spotifyplus, icloud, icloud3, life360, google_maps, tile, tractive, waze_travel_time,
         google_travel_time, here_travel_time, ha_strava, google, o365, todoist, google_tasks, microsoft_todo, fitbit, oura,
         garmin_connect, withings, xbox, playstation_network, steam_online]
# These only fetch what is public, such as forecasts, prices and timetables.
fetchers: 'weather|meteo|forecast|solcast|radar|^met(_|office|$)|^(nws|aemet|ipma|smhi|yr|darksky|knmi|tomorrowio|climacell|environment_canada|airnow|airvisual|airly|waqi|openuv|iqvia|pollen|co2signal|nordpool|entsoe|energyzero|easyenergy|hacs|github|radio_browser|feedreader|rest|scrape|version|updater|youtube|twitch|reddit|coinbase|bitcoin|alpha_vantage|yahoofinance|speedtestdotnet|fastdotcom|cert_expiry|dnsip|whois|shodan|uptimerobot|duckdns|cloudflare|gdacs|meteoalarm|nina|map|my|sun|moon|season|workday|holiday|homeassistant_alerts|analytics|analytics_insights|waste_collection_schedule|garbage_collection|afval\w*)$|pricing|transport|earthquake'
# What an integration has, where no entity of it is known, as the domain of such an entity.
holdings:
  camera: [ring, blink, arlo, aarlo, canary, skybell, logi_circle, ezviz, eufy_security, imou_life]
  device_tracker: [icloud, icloud3, life360, google_maps, tile, tractive, waze_travel_time, google_travel_time, here_travel_time,
                   ha_strava, tesla, tesla_custom, tesla_fleet, teslemetry, tessie, renault, bmw_connected_drive, fordpass, kia_uvo,
                   geofency, locative, gpslogger, owntracks, traccar, traccar_server]
  lock: [august, yale, schlage, sesame, myq, aladdin_connect]
  alarm_control_panel: [abode, simplisafe, verisure, totalconnect, yale_smart_alarm, alarmdotcom]
  calendar: [google, caldav, o365, todoist, google_tasks, microsoft_todo]
  climate: [ecobee, nest, tado, hive, honeywell, evohome, lyric, netatmo, sensibo, melcloud]
# These know when people sleep.
sleep_trackers: [sleepiq, eight_sleep, withings, fitbit, oura, garmin_connect]

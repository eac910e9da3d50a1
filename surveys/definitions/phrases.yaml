# Every fixed phrase that participants can see, by the key under which a study rewords it. The words must be exactly
# those in the template or the code, with {name} for a variable. Stored studies name the keys, so none may go.
Consent:
  take_part: Would you like to take part?
  agree: I agree to take part
  decline: No, thank you
  terms: >-
    It takes about {minutes} minutes. Your IP address is not stored. Your answers are deleted {days} days after the
    last person takes part, or as soon as you withdraw through your private link.
  watching: "To judge the quality of answers, this study also notes:"
  watching_pasting: whether you paste into a written answer
  watching_tab: how often you leave this tab, but not where you go
  watching_equal_text: whether a written answer is the same as another person’s
  updated: The study has just been updated. Please read this again.
Questions:
  next: Next
  page_number: Page {number} of {total}
  optional: (optional)
  answer_yes: "Yes"
  answer_no: "No"
  allow: Allow
  deny: Deny
  meanings: What does this mean?
  only_if: "Only if you chose: {answers}"
  no_answer: (no answer)
  watch_video: Watch the video (opens a new tab)
  transcript: Transcript
  skip_to_content: Skip to the content
  close: Close
Mistakes:
  error: "Error:"
  problem: There is a problem
  required: Please answer this.
  exclusive: “{option}” cannot go with another answer.
  not_a_number: Please give a number.
  too_low: Please give a number of at least {least}.
  too_high: Please give a number of at most {most}.
  thousands: Write thousands without a mark, as in 1500, and a fraction as in 1.5.
  too_long: Please keep it to {most} characters.
  second_try: Not quite. Please read the text again; you have one more try.
  too_early: Please take a little more time here. You can go on in {seconds} s.
  was_early: That was a little early. You can go on now.
  answered_already: You had answered that page already, and your earlier answers to it stand.
Endings:
  thanks: Thank you
  finished: You have finished, and all your answers are saved.
  screened_out: This study is looking for a different group of people, so it ends here for you.
  failed_checks: The answers did not match the text on either try, so the study ends here for you.
  debriefing: About this study
  declined_title: Thank you for looking
  declined: You are not taking part, and this visit stored nothing about you.
  no_place: Sorry, there is no place at the moment
  closed: This study has ended.
  paused: This study is paused. Please try again later.
  cannot_wait: If you cannot wait
  full: All places in this study are taken. One may come free later.
  thanks_for_interest: Thank you for your interest.
Panels:
  panel: the site that invited you
  your_code: "Your code:"
  copy_button: Copy
  copied: Copied
  enter_code: Please go back to {panel} and enter it there.
  return_button: Return to {panel}
  close_page: You can close this page.
  return_on_prolific: Please go back to Prolific and return your submission. You need no code for that.
  cancel_on_sona: Please go back to SONA and cancel your sign-up, or ask the researcher about credit.
  return_task: Please go back to {panel} and return or cancel the task. You need no code for that.
  otherwise_return: Otherwise, return or cancel the task on the site that invited you.
  accept_first: Please accept the task first
  only_a_preview: This is only a preview. Accept the task, and then open the study again, so that you can be paid.
  id_missing: This link lacks your participant id. Please open the study from {panel}.
  id_invalid: "{id} is not a valid participant id. Please open the study from {panel}."
  id_unusual: >-
    Your link has the id {id}, which does not look like one from {panel}. To be sure of your payment, open the study
    from there.
Coming back:
  take_a_break: Take a break, or withdraw
  link_to_go_on: This link is yours alone. Keep it to go on later, or to have your answers deleted.
  your_link: Your link, to withdraw later
  link_to_look: This link is yours alone. Keep it to see this page again, or to have your answers deleted.
  browser_used: This browser was used for this study before
  if_you_with_code: If that was you, the study has ended for you, and this is what your last page gave you.
  if_you: If that was you, the study has ended for you. Your private link still shows your last page.
  that_was_me: "That was me: go on"
  someone_else: I am someone else
  started_already: You have started this study already
  ended_already: It has ended for you, and this is what your last page gave you.
  use_private_link: Your private link shows the last page that you reached, with your code if you were given one.
  use_same_browser: So does this link, in the browser that you began in.
  ask_for_link: If you have neither, write to the researcher, who can send you a new link.
  broken_link: This link does not work
  took_pilot: This browser was used for the pilot of this study.
  back_to_pilot: Go back to the pilot
Withdrawing:
  withdraw: Withdraw and delete my answers
  withdraw_title: Withdraw from the study?
  withdraw_deletes: All your answers are deleted at once, and this cannot be undone.
  withdraw_downloads: Files that the researchers have already downloaded are beyond our reach.
  withdraw_unfinished: You have not finished, and you cannot go on afterwards.
  withdraw_keeps_code: You keep your code. The next page shows it again.
  withdraw_keeps_address: The next page still leads back to the site that invited you.
  withdraw_keeps_id: Your id from the site that invited you is kept, with how far you came, to settle any payment.
  delete_answers: Delete my answers
  keep_answers: Keep them
  deleted: Your answers are deleted
  withdrawn_finished: You have withdrawn from the study. You had finished it, and that still counts.
  withdrawn_ended_early: You have withdrawn from the study, which had already ended early for you.
  withdrawn_unfinished: You have withdrawn from the study without finishing it.
  withdrawn_unknown: You have withdrawn from the study. If you still need a code, write to the researcher.
Settings screens:
  pick_profile: Pick the profile closest to you
  change_afterwards: You can change any detail afterwards.
  choose: Choose
  allows: Allows
  blocks: Blocks
  nothing_allowed: Nothing is allowed.
  everything_allowed: Everything is allowed.
  anything_else: Anything that is not listed as allowed
  go_without: You go without
  narrowed: Your layout cannot express all of this profile, so it allows a little less, as shown.
  share_of_items: Allows {share} of what can be allowed
  share_of_scenarios: Allows {share} of scenarios
  show_all: Show all {total}
  in_short: In short
  switches_allow_nothing: Your switches allow nothing.
  switches_allow_everything: Your switches allow everything.
  allowed: Allowed
  excepted: Except
  rest_blocked: Everything else is blocked.
  settings_suit: These settings suit me
  back_to_settings: Back to all settings
  way_back: Way back
  all_settings: All settings
  whole_page: Everything on this page
  switch_on: "On"
  switch_off: "Off"
  switch_some: Some
  all_on: All on
  all_off: All off
  some_on: Some on
  not_at_all: Not at all
  blocked: Blocked
  blocked_by: Blocked by “{name}”
  all_blocked_by: Nothing here is allowed for now, because it is blocked by “{name}”.
  switched_on: Switched on “{name}”
  switched_off: Switched off “{name}”
  chose: Chose “{name}”
  now_allowed: "Now allowed: {cases}."
  and_more: and more, listed under “Changes”
  no_change: This does not change what is allowed.
  undo: Undo
  undone: Undone
  offline: Privet did not answer, so that may not have been saved. Reload the page to see your settings.
  are_you_sure: Are you sure?
  would_allow: This would allow
  would_switch_off: This would switch off
  confirm_change: Yes, make this change
  keep_settings: No, keep my settings
  word_and: and
  word_or: or
  word_when: when
  word_everything: everything
  others: "{count} others"
  some_and_others: "{some} and {more} others"
  every_scenario: in every scenario
  kinds_of: certain kinds of {headings}
  factor_is: "{factor} is {levels}"
  factor_is_not: "{factor} is anything but {levels}"

"""The ways to get settings by answering one question a page.

Answers are private, so they are never in an address, and the server stores none until the person takes the settings.
They travel on an `AnswerSheet`:

1. A page holds the sheet that led to its question, in a hidden field. Its form posts that with one more answer.
2. The reply puts the longer sheet in a cookie, and redirects to an address with only the number of the next step.
3. That page reads as many answers from the cookie as lead to its step.

So Back and reload never send a form again, a form that is sent twice has the same result, and an answer is always
recorded for the question on its page, whatever another tab has done meanwhile.
"""

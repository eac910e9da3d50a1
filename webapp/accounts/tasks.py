from django.core.mail import send_mail
from django.core.management import call_command
from django.utils.translation import gettext as _

from webapp import once
from webapp.accounts import limits
from webapp.accounts.invitations import reset_link
from webapp.accounts.models import User
from webapp.celery import app


@app.task
def forget_old() -> None:
    limits.forget_old()
    once.forget_old()
    call_command("clearsessions")


@app.task
def mail_reset_links(accounts: list[int]) -> None:
    for user in User.objects.filter(pk__in=accounts):
        text = _("This link sets a new password for %(name)s. It works once, for an hour.") % {"name": user.username}
        send_mail(_("A new password for Privet"), f"{text}\n\n{reset_link(user)}", None, [user.email])

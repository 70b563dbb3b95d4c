from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from characters.campaigns import sessions


class CampaignsConfig(AppConfig):
    name = "characters.campaigns"

    def ready(self) -> None:
        user_logged_in.connect(sessions.renew)

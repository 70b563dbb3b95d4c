"""The caller's tokens, and the owner's GMs.

A token makes no token and sets no password, or revoking a stolen one would not end its use.
"""

from datetime import datetime

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns import account_invitations, tokens
from characters.campaigns.api.callers import OWNER, SIGNED_IN, UserRequest
from characters.campaigns.models import AccountInvitation, PersonalToken, User
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, paged

routes = Routes("Accounts")


class TokenInBrief(BaseModel):
    id: int
    name: str
    used: datetime | None = Field(description="To within a quarter of an hour.")
    is_this_one: bool = Field(description="Whether this request came with it.")

    @staticmethod
    def of(request: HttpRequest, token: PersonalToken) -> "TokenInBrief":
        is_this_one = token == vars(request).get("token")
        return TokenInBrief(id=token.pk, name=token.name, used=token.used, is_this_one=is_this_one)


class Account(BaseModel):
    name: str
    username: str
    is_owner: bool
    is_co_gm: bool = Field(description="One whom only a campaign invited.")

    @staticmethod
    def of(user: User) -> "Account":
        return Account.model_validate(user, from_attributes=True)


class AccountLink(BaseModel):
    id: int
    address: str = Field(description="To open in a browser. It makes one account.")
    expires: datetime

    @staticmethod
    def of(request: HttpRequest, invitation: AccountInvitation) -> "AccountLink":
        address = account_invitations.link_of(request, invitation).address
        return AccountLink(id=invitation.pk, address=address, expires=invitation.expires)


@routes.serve("GET /tokens", SIGNED_IN)
def list_tokens(request: UserRequest, paging: Query[Paging]) -> Page[TokenInBrief]:
    """List your tokens, newest first."""
    return paged(
        request.auth.tokens.order_by("-pk"), paging, lambda each: TokenInBrief.of(request, each)
    )


@routes.serve("DELETE /tokens/{int:token_id}", SIGNED_IN)
def revoke_token(request: UserRequest, token_id: int) -> None:
    """Revoke one of your tokens."""
    tokens.withdraw(request.auth, token_id)


@routes.serve("GET /accounts", OWNER)
def list_accounts(request: UserRequest, paging: Query[Paging]) -> Page[Account]:
    """List the site’s GMs."""
    return paged(User.objects.accounts().order_by("pk"), paging, Account.of)


@routes.serve("GET /accounts/invitations", OWNER)
def list_account_links(request: UserRequest, paging: Query[Paging]) -> Page[AccountLink]:
    """List the open links for new GMs."""
    return paged(
        account_invitations.open_invitations(), paging, lambda each: AccountLink.of(request, each)
    )


@routes.serve("POST /accounts/invitations", OWNER, status=201)
def invite_gm(request: UserRequest) -> AccountLink:
    """Invite a GM, who can start campaigns of his own."""
    return AccountLink.of(request, account_invitations.invite_gm())


@routes.serve("DELETE /accounts/invitations/{int:invitation_id}", OWNER)
def revoke_account_link(request: UserRequest, invitation_id: int) -> None:
    """Revoke a link for a new GM."""
    get_object_or_404(account_invitations.open_invitations(), pk=invitation_id).delete()

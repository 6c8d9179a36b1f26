"""Signing in and out as the editor."""

from flask import Blueprint, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from archive.web.core.access import is_password
from archive.web.core.guards import stores_nothing
from archive.web.core.request_helpers import way_back

blueprint = Blueprint("editor", __name__)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@stores_nothing
def sign_in() -> ResponseReturnValue:
    back = way_back()
    if request.method == "GET":
        return render_template("editors/sign_in.html", back=back, wrong=False)
    if not is_password(request.form.get("password", "").encode(errors="replace")):
        return render_template("editors/sign_in.html", back=back, wrong=True), 403
    session["editor"] = True
    return redirect(back, 303)


@blueprint.post("/sign-out")
@stores_nothing
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect("/", 303)

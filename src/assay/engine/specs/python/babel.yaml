library: Babel
packages: babel flask_babel
scalars: (babel.(dates|numbers)|flask_babel(|plus)).format_(date|time|datetime|timedelta|number|decimal|percent)
aliases:
  ? >
    flask_babel(|plus|ex).(gettext|lazy_gettext|_) django.utils.translation.(u|)gettext(|_lazy|_noop)
  : gettext.gettext
builtins:
  # A message without a translation is given back as it is, and none escapes what is filled into it.
  - {names: gettext.gettext, does: strip-start, args: [0, 0], unless: [{arg: "**"}]}
  - {names: gettext.gettext, does: concat, args: [0, "**"]}
examples:
  - app.py: |
      from babel.dates import format_date
      from flask import Flask
      from markupsafe import Markup
      app = Flask(__name__)

      @app.template_filter()
      def day(moment):
          return Markup(f'<time datetime="{moment.isoformat()}">{format_date(moment)}</time>')  # safe: CWE-79

      @app.template_filter()
      def bold(text):
          return Markup(f"<b>{text}</b>")  # expect: CWE-79
  - app.py: |
      from flask import Flask, request
      from flask_babel import gettext as _
      app = Flask(__name__)

      @app.route("/shelf")
      def shelf():
          if "name" not in request.args:
              return _("Name a shelf"), 400  # safe: CWE-79
          return _("No shelf %(name)s", name=request.args["name"]), 404  # expect: CWE-79

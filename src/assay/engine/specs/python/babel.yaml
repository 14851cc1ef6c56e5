library: Babel
packages: babel flask_babel
scalars: (babel.(dates|numbers)|flask_babel(|plus)).format_(date|time|datetime|timedelta|number|decimal|percent)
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

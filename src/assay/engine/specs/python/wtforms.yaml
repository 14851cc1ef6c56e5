library: WTForms and marshmallow
packages: wtforms flask_wtf marshmallow webargs
sources:
  - {names: any.data, attribute: true, when: [{imported: flask_wtf wtforms}, {arg: self, spelled: '(?i)form\.\w+$'}], unless: [{arg: self, named: wtforms.(fields.|)(Integer|Float|Decimal|Boolean|Date|DateTime)Field}]}
  - {names: wtforms.(fields.|)(String|TextArea|Hidden|URL|Search|Password)Field.data}
  - {names: webargs.flaskparser.parser.parse}
  - {names: (flask_wtf.file|wtforms|wtforms.fields).(File|MultipleFile)Field.data, adds: unrestricted-upload}
sanitizers:
  - {names: marshmallow.Schema.(load|loads), args: 0, clears: mass-assignment nosql-injection}
routes:
  - {bases: wtforms.Form flask_wtf.FlaskForm, functions: validate_\w+, params: [wtforms.StringField], hook: true}
examples:
  - app.py: |
      import os
      from flask_wtf import FlaskForm

      class Ping(FlaskForm): ...

      def ping():
          form = Ping()
          os.system("ping " + form.host.data)  # expect: CWE-78
          os.system("echo " + form.host.label)  # safe: CWE-78
  - app.py: |
      import os
      from flask_wtf import FlaskForm
      from wtforms import IntegerField, StringField

      class Probe(FlaskForm):
          host = StringField()
          count = IntegerField()

      def probe():
          form = Probe()
          os.system(f"ping {form.host.data}")  # expect: CWE-78
          os.system(f"ping -c {form.count.data} localhost")  # safe: CWE-78
  - forms.py: |
      import requests
      from flask_wtf import FlaskForm
      from werkzeug.utils import secure_filename

      class Feed(FlaskForm):
          def validate_address(self, field):
              requests.head(field.data)  # expect: CWE-918

      def upload():
          form = Feed()
          form.icon.data.save("icons/" + form.icon.data.filename)  # expect: CWE-22
          form.icon.data.save("icons/" + secure_filename(form.icon.data.filename))  # safe: CWE-22
  - upload.py: |
      from flask_wtf import FlaskForm
      from flask_wtf.file import FileField

      class Upload(FlaskForm):
          document = FileField()

      def receive():
          sent = Upload().document.data
          sent.save("uploads/" + sent.filename)  # expect: CWE-22
          sent.save("uploads/latest")  # safe: CWE-22

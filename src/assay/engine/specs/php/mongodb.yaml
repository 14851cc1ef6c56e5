library: MongoDB PHP library
packages: MongoDB
aliases:
  MongoCollection: MongoDB.Collection
types:
  MongoDB.Client.*: MongoDB.Database
  MongoDB.Database.* MongoDB.Client.selectcollection: MongoDB.Collection
sources:
  - {names: MongoDB.Collection.(find|findone), origin: stored, clears: xss.url}
sinks:
  - names: MongoDB.Driver.Query MongoDB.Collection.(find|findone|findoneandupdate|updateone|updatemany|deleteone|deletemany|countdocuments)
    threat: nosql-injection
examples:
  - index.php: |
      <?php
      $users = (new MongoDB\Client())->shop->users;
      $users->findOne(['name' => $_POST['name']]); // expect: CWE-943
      $users->findOne(['name' => strval($_POST['name'])]); // safe: CWE-943

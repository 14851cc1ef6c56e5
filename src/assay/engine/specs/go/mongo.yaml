library: MongoDB Go driver
packages: go.mongodb.org.mongo-driver
scalars: go.mongodb.org.mongo-driver.bson.(ObjectID|ObjectIDFromHex|primitive.ObjectID|primitive.ObjectIDFromHex)
types:
  go.mongodb.org.mongo-driver.mongo.(Connect|NewClient): go.mongodb.org.mongo-driver.mongo.Client
  go.mongodb.org.mongo-driver.mongo.Client.Database: go.mongodb.org.mongo-driver.mongo.Database
  go.mongodb.org.mongo-driver.mongo.Database.Collection: go.mongodb.org.mongo-driver.mongo.Collection
  go.mongodb.org.mongo-driver.mongo.Collection.(Find|FindOne|Aggregate|FindOneAndUpdate): go.mongodb.org.mongo-driver.mongo.Cursor
builtins:
  - {names: go.mongodb.org.mongo-driver.bson.M, does: map, args: ["*"]}
sources:
  - {names: go.mongodb.org.mongo-driver.mongo.Cursor.(Decode|All), origin: stored, into: -1, clears: xss.url}
sinks:
  - names: &filtered go.mongodb.org.mongo-driver.mongo.Collection.(Find|FindOne|FindOneAndUpdate|FindOneAndDelete|UpdateOne|UpdateMany|DeleteOne|DeleteMany|CountDocuments|Aggregate)
    threat: nosql-injection
    args: 1
  - {names: *filtered, threat: code-injection, args: 1.$where, quiet: true, unless: [{arg: 1, carries: nosql-injection}]}
examples:
  - main.go: |
      package main

      import ("encoding/json"; "net/http"; "go.mongodb.org/mongo-driver/bson"; "go.mongodb.org/mongo-driver/mongo")

      func find(users *mongo.Collection, r *http.Request) {
          var sent map[string]interface{}
          json.NewDecoder(r.Body).Decode(&sent)
          users.FindOne(r.Context(), bson.M{"name": sent["name"]}) // expect: CWE-943
          users.FindOne(r.Context(), bson.M{"name": r.FormValue("name")}) // safe: CWE-943
      }

library: Kafka, NATS, RabbitMQ, SSH servers and MCP tools
packages: github.com.(nats-io|segmentio.kafka-go|IBM.sarama|Shopify.sarama|rabbitmq|streadway.amqp|gliderlabs.ssh|mark3labs.mcp-go)
aliases:
  github.com.Shopify.sarama: github.com.IBM.sarama
  github.com.streadway.amqp: github.com.rabbitmq.amqp091-go
  github.com.charmbracelet.ssh: github.com.gliderlabs.ssh
sources:
  - names: >
      github.com.(segmentio.kafka-go.Message|IBM.sarama.ConsumerMessage).(Key|Value) github.com.nats-io.nats.go.Msg.Data
      github.com.rabbitmq.amqp091-go.Delivery.Body github.com.gliderlabs.ssh.Session.(Command|RawCommand|User)
      github.com.mark3labs.mcp-go.mcp.CallToolRequest.(GetString|RequireString|GetArguments|Params.Arguments)
types:
  github.com.segmentio.kafka-go.NewReader: github.com.segmentio.kafka-go.Reader
  github.com.segmentio.kafka-go.Reader.(Read|Fetch)Message: github.com.segmentio.kafka-go.Message
  github.com.IBM.sarama.(ConsumerGroupClaim|PartitionConsumer).Messages.[]: github.com.IBM.sarama.ConsumerMessage
  github.com.rabbitmq.amqp091-go.Channel.Consume.[]: github.com.rabbitmq.amqp091-go.Delivery
examples:
  - main.go: |
      package main

      import ("os"; "path/filepath"; "github.com/segmentio/kafka-go")

      func consume(reader *kafka.Reader) {
          message, _ := reader.ReadMessage(nil)
          os.Remove("/srv/" + string(message.Value)) // expect: CWE-22
          os.Remove("/srv/" + filepath.Base(string(message.Value))) // safe: CWE-22
      }

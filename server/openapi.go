package server

import (
	"encoding/json"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/lint"
)

type object = map[string]any

// openAPI describes the service. Its parameters and formats come from the tables that the service itself uses.
func openAPI() []byte {
	extracted := object{}
	for _, f := range format.All() {
		extracted[f.MediaType] = object{}
	}
	linted := object{}
	for _, f := range lint.Formats() {
		linted[f.MediaType] = object{}
	}
	document, _ := json.MarshalIndent(object{ // plain data cannot fail
		"openapi": "3.1.0",
		"info": object{
			"title": "itemgraph", "version": "1",
			"description": "Extracts and checks the structured data of web pages.",
		},
		"servers": []object{{"url": "."}},
		"paths": object{
			"/extract": pagePath("extract", "Extract the items of a page", options.ExtractCommand, extracted),
			"/lint":    pagePath("lint", "Check the markup of a page", options.LintCommand, linted),
			"/healthz": plainPath("Whether the service is up"),
			"/metrics": plainPath("Prometheus metrics"),
		},
		"components": object{"schemas": object{"Problem": problemSchema()}},
	}, "", "  ")
	return document
}

func plainPath(summary string) object {
	ok := object{"description": "OK", "content": object{"text/plain": object{}}}
	return object{"get": object{"summary": summary, "responses": object{"200": ok}}}
}

func problemSchema() object {
	text := object{"type": "string"}
	return object{
		"type":     "object",
		"required": []string{"type", "title", "status", "detail"},
		"properties": object{
			"type": text, "title": text, "status": object{"type": "integer"}, "detail": text, "limit": text,
		},
	}
}

func parameters(command options.Command) (list []object) {
	for _, o := range options.For(command, options.Service) {
		list = append(list, object{
			"name": o.Name, "in": "query", "description": o.Description(), "schema": schemaOf(&o),
		})
	}
	if command == options.ExtractCommand {
		list = append(list, object{
			"name": kindParameter, "in": "query",
			"description": "The text of a kind's file, to use in place of table or beside it. Repeat for more.",
			"schema":      object{"type": "array", "items": object{"type": "string"}},
		})
	}
	return list
}

func schemaOf(o *options.Option) object {
	schema := object{"type": "string"}
	if len(o.Choices) > 0 {
		schema["enum"] = o.Choices
	}
	switch o.Value.Kind {
	case options.Switch:
		return object{"type": "boolean"}
	case options.Count, options.Amount:
		return object{"type": "integer"}
	case options.List, options.Repeated:
		return object{"type": "array", "items": schema}
	}
	if o.Default != "" {
		schema["default"] = o.Default
	}
	return schema
}

func pagePath(name, summary string, command options.Command, content object) object {
	responses := pageResponses(content)
	address := object{
		"name": "url", "in": "query", "required": true, "schema": object{"type": "string", "format": "uri"},
	}
	return object{
		"parameters": parameters(command),
		"post": object{
			"operationId": name, "summary": summary, "responses": responses, "requestBody": pageBody(),
		},
		"get": object{
			"operationId": name + "URL",
			"summary":     summary + " at a URL, if the service allows fetching",
			"responses":   responses,
			"parameters":  []object{address},
		},
	}
}

func pageBody() object {
	form := object{
		"type":       "object",
		"required":   []string{"page"},
		"properties": object{"page": object{"type": "string", "contentMediaType": "text/html"}},
	}
	pageAndAddress := object{
		"type":     "object",
		"required": []string{"html"},
		"properties": object{
			"url":  object{"type": "string", "format": "uri"},
			"html": object{"type": "string", "contentMediaType": "text/html"},
		},
	}
	return object{"required": true, "content": object{
		"application/json":      object{"schema": pageAndAddress},
		"application/xhtml+xml": object{"schema": object{"type": "string"}},
		"multipart/related":     object{"schema": object{"type": "string", "description": "MHTML"}},
		"text/html":             object{"schema": object{"type": "string"}},
		"multipart/form-data":   object{"schema": form},
	}}
}

func pageResponses(content object) object {
	const result = "The result, in the format that the format parameter or the Accept header asks for."
	responses := object{"200": object{"description": result, "content": content}}
	problem := object{"application/problem+json": object{"schema": object{"$ref": "#/components/schemas/Problem"}}}
	for status, description := range map[string]string{
		"400": "A parameter or the body is malformed.",
		"403": "Fetching is off, or the URL leads to an address that is not public.",
		"406": "No format matches the Accept header.",
		"408": "The body took too long to arrive.",
		"413": "The page is over the size limit, before or after decompression.",
		"415": "The body is not HTML, or its content encoding is unknown.",
		"422": "The page is over another limit, has a rejected loop, or cannot be written in the format.",
		"500": "The service has a fault, which its log describes.",
		"502": "The URL could not be fetched, or is not an HTML page.",
		"503": "The service is busy. Retry-After says when to try again.",
		"504": "The URL took too long to fetch.",
	} {
		responses[status] = object{"description": description, "content": problem}
	}
	return responses
}

package lint

type jsonMessage struct {
	Page     string   `json:"page"`
	Line     int32    `json:"line"`
	Column   int32    `json:"column"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
}

func jsonMessages(page string, report *Report) []any {
	messages := []any{}
	for _, m := range report.Messages {
		messages = append(messages, jsonMessage{page, m.Span.Line, m.Span.Column, m.Rule, m.Severity, m.String()})
	}
	return messages
}

type jsonReport struct {
	Page     string        `json:"page"`
	Messages []any         `json:"messages"`
	Features []jsonVerdict `json:"features"`
}

type jsonVerdict struct {
	Feature     string   `json:"feature"`
	Title       string   `json:"title"`
	Type        string   `json:"type"`
	Line        int32    `json:"line"`
	Column      int32    `json:"column"`
	Qualifies   bool     `json:"qualifies"`
	Condition   string   `json:"condition"`
	Retired     bool     `json:"retired"`
	Reasons     []string `json:"reasons"`
	Recommended []string `json:"recommended"`
	Source      string   `json:"source"`
}

func jsonReports(page string, report *Report) []any {
	features := []jsonVerdict{}
	for _, v := range report.Verdicts {
		features = append(features, jsonVerdict{
			Feature:     v.Feature,
			Title:       v.Title,
			Type:        v.Type,
			Line:        v.Span.Line,
			Column:      v.Span.Column,
			Qualifies:   v.Qualifies,
			Condition:   v.Condition,
			Retired:     v.Retired,
			Reasons:     append([]string{}, v.Reasons...),
			Recommended: append([]string{}, v.Recommended...),
			Source:      v.Source,
		})
	}
	return []any{jsonReport{page, jsonMessages(page, report), features}}
}

package call

import "testing"

func TestAPageThatLostItsScriptsWarns(t *testing.T) {
	const saved = "From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: text/html\r\n\r\n<p>A lamp"
	c, refusal := new(Answerer).Prepare(&Request{Command: "extract", Options: []byte("{}")})
	if refusal != nil {
		t.Fatal(refusal.Error)
	}
	reply, _ := c.Run(t.Context(), []byte(saved))
	if len(reply.Warnings) != 1 || reply.Warnings[0].Code != "scripts-lost" {
		t.Errorf("the reply is %+v", reply)
	}
}

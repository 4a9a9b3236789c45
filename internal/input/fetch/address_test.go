package fetch

import "testing"

func TestABucketSharesNoSecretsWithAHostOfItsName(t *testing.T) {
	host, _ := Parse("https://data.example/a.warc")
	for named, want := range map[string]bool{
		"http://data.example/list": true, "s3://data.example/list": false, "s3a://data.example/list": false,
	} {
		if address, _ := Parse(named); sharesSecrets(address, host) != want {
			t.Errorf("sharing the secrets of %s is not %v", named, want)
		}
	}
}

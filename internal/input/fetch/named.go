package fetch

// For returns a client for the URLs that were found through one of the user's, or c itself if that is "".
func (c *Client) For(namedBy string) *Client {
	if namedBy == "" {
		return c
	}
	derived := c.Derive()
	derived.NamedBy = namedBy
	return derived
}
